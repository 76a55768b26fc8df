// A view as the end of the page's address: #ID,ID?search=TEXT&decoder=NAME&verdict=NAME&intended=yes

import { ANY_BLAME, causeById, run, tested } from "./run.js";
import { NO_FILTERS, select } from "./selection.js";

/** `open` has the ids of the open causes, the latest last.
 * @typedef {import("./selection.js").Filters & {open: string[]}} View */

/** @param {View} view */
export function fragmentOf({ open, search, decoder, verdict, intended }) {
  const given = Object.entries({ search, decoder, verdict, intended: intended ? "yes" : "" });
  const query = `${new URLSearchParams(given.filter(([, value]) => value))}`;
  return query || open.length ? `#${open.join(",")}${query && "?"}${query}` : "";
}

/** @param {View} view @param {string} id */
export function isShown(view, id) {
  const cause = causeById.get(id);
  return cause !== undefined && select(view).shown.has(cause);
}

/** Opens a cause, and drops the filters if they hide it.
 * @param {View} view @param {string} id @returns {View} */
export function withCause(view, id) {
  const cause = causeById.get(id);
  const open = [...view.open.filter((other) => causeById.get(other) !== cause), id];
  const next = { ...view, open, intended: view.intended || cause?.standing === "intended" };
  return isShown(next, id) ? next : { ...NO_FILTERS, open, intended: next.intended };
}

/** @param {string} id */
const unknownCause = (id) => run.total > run.causes.length
  ? `This page has no cause ${id}. It may be one that did not fit: try \`teasel show DIR ID\`.`
  : `This run has no cause ${id}. Ids can differ between sets of decoders, and between releases of Teasel.`;

/** @param {URLSearchParams} query @param {string[]} problems Gains what the run does not have. */
function filtersIn(query, problems) {
  /** @param {string} key @param {string[]} known */
  const oneOf = (key, known) => {
    const value = query.get(key) ?? "";
    if (!value || known.includes(value)) return value;
    problems.push(`This run has no ${key} ${value}, so all are listed.`);
    return "";
  };
  return {
    search: query.get("search") ?? "",
    decoder: oneOf("decoder", tested.map(({ name }) => name)),
    verdict: oneOf("verdict", [ANY_BLAME, ...run.verdicts.map(({ name }) => name)]),
    intended: query.get("intended") === "yes",
  };
}

/** The start of an id is enough. @param {string} fragment */
export function readFragment(fragment) {
  const [, ids, query] = /^#?([^?]*)(.*)/.exec(fragment) ?? [];
  /** @type {string[]} */
  const problems = [];
  /** @type {View} */
  let view = { ...filtersIn(new URLSearchParams(query), problems), open: [] };
  for (const start of ids.toLowerCase().split(/,|%2c/).filter(Boolean)) {
    const fitting = [...causeById.keys()].filter((id) => id.startsWith(start));
    if (!fitting.length) problems.push(unknownCause(start));
    else if (fitting.length === 1) view = withCause(view, fitting[0]);
    else {
      problems.push(`${fitting.length} causes have an id that starts with ${start}.`);
      view = { ...NO_FILTERS, open: [], search: `#${start}` };
    }
  }
  return { view, problems };
}
