// The table of causes by decoder and verdict. Each name and each count in it is a filter.

import { button, byId, emptyCell, make, table, withTip } from "./dom.js";
import { MEANINGS } from "./meanings.js";
import { counted, grouped } from "./numbers.js";
import { ANY_BLAME, blames, run, sumOf, tested } from "./run.js";
import { filterBy, watchView } from "./view.js";

/** @import { Decoder } from "./run.js" */

/** @param {string} classes @param {string} decoder @param {string} verdict
 * @param {import("./dom.js").Child[]} children */
function filterButton(classes, decoder, verdict, ...children) {
  const element = button(classes, () => filterBy(decoder, verdict), ...children);
  watchView(({ view }) =>
    element.setAttribute("aria-pressed", `${view.decoder === decoder && view.verdict === verdict}`));
  return element;
}

/** @param {Decoder} decoder @param {string} verdict */
function countCell({ name, verdicts }, verdict) {
  const findings = sumOf(verdicts, verdict);
  const causes = sumOf(run.counts.by_decoder[name], verdict);
  if (!findings && !causes) return emptyCell();
  const count = filterButton(blames(verdict) || verdict === ANY_BLAME ? "blames" : "", name, verdict,
    grouped(causes), make("small", "", grouped(findings)));
  count.title = `${name}, ${verdict || "in all"}: ` +
    `${counted(causes, "cause")}, ${counted(findings, "finding")}`;
  count.setAttribute("aria-label", count.title);
  return make("td", "", count);
}

/** @param {Decoder} decoder */
const nameCell = ({ name, version }) => make("th", "",
  withTip(`List the causes of ${name}`, filterButton("link", name, "", name)),
  make("small", "", version));

export function drawOverview() {
  const names = run.verdicts.map(({ name }) => name);
  const met = names.filter((name) => tested.some(({ verdicts }) => verdicts?.[name]));
  const columns = [ANY_BLAME, ...met.filter(blames), ...met.filter((name) => !blames(name))];
  const headings = columns.map((name) => withTip(MEANINGS[name], filterButton("link", "", name, name)));
  byId("verdicts").append(table("counts", ["", "in all", ...headings], tested.map((decoder) =>
    [nameCell(decoder), ...["", ...columns].map((verdict) => countCell(decoder, verdict))])));
  const unmet = names.filter((name) => !met.includes(name));
  byId("unmet").textContent = !met.length ? "Every answer is correct."
    : unmet.length ? `None found: ${unmet.join(", ")}.` : "";
}
