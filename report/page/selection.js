// The causes that pass the filters and the search.

import { matchTerm } from "./match.js";
import { termsOf } from "./query.js";
import { partiesOf, run, verdictPasses } from "./run.js";

/**
 * @typedef {{search: string, decoder: string, verdict: string, intended: boolean}} Filters
 * @typedef {{shown: Map<import("./run.js").Cause, import("./match.js").Match[]>,
 *            hiddenAsIntended: number}} Selected
 */

/** @type {Filters} */
export const NO_FILTERS = { search: "", decoder: "", verdict: "", intended: false };

/** @param {import("./run.js").Cause} cause @param {Filters} filters */
export const isHiddenAsIntended = (cause, { intended }) => !intended && cause.standing === "intended";

/** @param {Filters} filters @returns {Selected} */
function selectAfresh(filters) {
  const { search, decoder, verdict } = filters;
  const terms = termsOf(search);
  const selected = { shown: new Map(), hiddenAsIntended: 0 };
  for (const cause of run.causes) {
    if (!verdictPasses(cause.verdict, verdict)) continue;
    if (decoder && !partiesOf(cause).some((party) => party.decoder === decoder)) continue;
    const matches = terms.map((term) => matchTerm(cause, term));
    if (!matches.every(Boolean)) continue;
    if (isHiddenAsIntended(cause, filters)) selected.hiddenAsIntended++;
    else selected.shown.set(cause, matches);
  }
  return selected;
}

/** @type {{key: string, selected: Selected} | undefined} */
let lastSelection;

/** The same object for as long as the filters stay the same. @param {Filters} filters */
export function select(filters) {
  const key = JSON.stringify(filters, Object.keys(NO_FILTERS));
  if (lastSelection?.key !== key) lastSelection = { key, selected: selectAfresh(filters) };
  return lastSelection.selected;
}
