// The causes under their headings, and the reader's place among them.

import { byId, code } from "./dom.js";
import { counted } from "./numbers.js";
import { Row } from "./row.js";
import { causeById, hasBaseline, run } from "./run.js";
import { isHiddenAsIntended } from "./selection.js";
import { watchView } from "./view.js";

/** @import { Change } from "./view.js" */

const SECTIONS = Object.entries({ blaming: "bug", lenient: "lenient", others: null }).map(([id, kind]) =>
  ({ id, rows: run.causes.filter((cause) => cause.class === kind).map((cause) => new Row(cause)) }));
const allRows = SECTIONS.flatMap(({ rows }) => rows);

/** It outlasts the focus, which a click on the page's margin takes away. @type {Row | undefined} */
let markedRow;

export const currentRow = () => markedRow?.element.hidden ? undefined : markedRow;

/** @param {Row | undefined} row */
function markRow(row) {
  markedRow?.element.classList.remove("current");
  markedRow = row;
  row?.element.classList.add("current");
}

/** @param {number} step 1 or -1, or 0 for the first row. */
export function moveBy(step) {
  const shown = allRows.filter(({ element }) => !element.hidden);
  const from = currentRow();
  const row = from && step ? shown[shown.indexOf(from) + step] ?? from : shown.at(0);
  markRow(row);
  row?.summary.focus({ preventScroll: true });
  row?.summary.scrollIntoView({ block: "nearest" });
}

/** A row's number is its place on the page, which a search does not change. @param {Change} change */
function showSelection({ view, selected }) {
  let number = 0;
  for (const row of allRows)
    row.showMatches(isHiddenAsIntended(row.cause, view) ? 0 : ++number, selected.shown.get(row.cause));
  for (const { id, rows } of SECTIONS) byId(id).hidden = rows.every(({ element }) => element.hidden);
}

function revealResults() {
  const { top } = byId("results").getBoundingClientRect();
  if (top < 0 || top > 0.75 * innerHeight) byId("results").scrollIntoView();
}

/** @param {Change} change */
function showPlace({ view, step }) {
  if (step === "filter" || step === "typing") revealResults();
  if (step !== "link" && step !== "return") return;
  const latest = causeById.get(view.open.at(-1) ?? "");
  markRow(allRows.find(({ cause }) => cause === latest));
  markedRow?.summary.focus({ preventScroll: true });
  // On a return, the browser knows better where the reader was.
  if (step === "return") return;
  if (markedRow) markedRow.element.scrollIntoView();
  else if (location.hash) revealResults();
}

function drawOmitted() {
  const omitted = run.total - run.causes.length;
  if (omitted)
    byId("omitted").append(`The page has no room for the last ${counted(omitted, "cause")}, `,
      "so its search cannot find them. ", code("teasel show DIR"), " lists them all.");
}

export function drawList() {
  for (const { id, rows } of SECTIONS)
    for (const row of rows) {
      byId(id).querySelector(".causes")?.append(row.element);
      row.element.addEventListener("focusin", () => markRow(row));
      row.element.addEventListener("pointerdown", () => markRow(row));
    }
  if (hasBaseline) byId("order").textContent = "new ones first, then the most serious";
  drawOmitted();
  /** @type {import("./selection.js").Selected} */
  let drawn;
  watchView((change) => {
    if (change.selected !== drawn) showSelection(change);
    drawn = change.selected;
    const opened = new Set(change.view.open.map((id) => causeById.get(id)));
    for (const row of allRows) row.showOpen(opened.has(row.cause));
    showPlace(change);
  });
}
