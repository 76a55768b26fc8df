// The bar above the list: its controls, and what they have found.

import { byId, code } from "./dom.js";
import { bytesOf } from "./hex.js";
import { MEANINGS } from "./meanings.js";
import { grouped } from "./numbers.js";
import { termsOf } from "./query.js";
import { ANY_BLAME, run, sumOf, tested } from "./run.js";
import { NO_FILTERS } from "./selection.js";
import { withCode } from "./title.js";
import { changeView, watchView } from "./view.js";

/** @import { Change } from "./view.js" */

export const searchBox = /** @type {HTMLInputElement} */ (byId("search"));
const decoderMenu = /** @type {HTMLSelectElement} */ (byId("decoder"));
const verdictMenu = /** @type {HTMLSelectElement} */ (byId("verdict"));
const intendedBox = /** @type {HTMLInputElement} */ (byId("intended"));

/** A search for bytes says how it read them, since a trigger is only a hint. @param {string} search */
function bytesHint(search) {
  const readings = termsOf(search).find((term) => term.readings.length)?.readings ?? [];
  if (!readings.length) return [];
  return ["Read as the bytes ", ...readings.flatMap(({ hex, isWord }, index) =>
    [index ? ", or " : "", code(bytesOf(hex).join(" ")), isWord ? " if it is a word" : ""]),
  ". To judge them, use ", code("teasel check"), "."];
}

/** @param {Change} change */
function showOutcome({ view, selected: { shown, hiddenAsIntended }, problems }) {
  byId("shown").textContent = `${grouped(shown.size)} of ${grouped(run.causes.length)}`;
  const bytes = bytesHint(view.search);
  byId("hint").replaceChildren(...bytes.length ? bytes : [MEANINGS[view.verdict] ?? ""]);
  byId("hidden-intended").textContent = hiddenAsIntended ? `(${grouped(hiddenAsIntended)} hidden)` : "";
  byId("nothing").hidden = shown.size > 0 || !run.total;
  byId("notice").replaceChildren(...withCode(problems.join(" ")));
}

/** @param {Change} change */
function showControls({ view }) {
  // To set the same text again would move the caret.
  if (searchBox.value !== view.search) searchBox.value = view.search;
  decoderMenu.value = view.decoder;
  verdictMenu.value = view.verdict;
  intendedBox.checked = view.intended;
}

export function drawFilters() {
  byId("filters").hidden = !run.total;
  byId("with-intended").hidden = !run.causes.some(({ standing }) => standing === "intended");
  decoderMenu.append(...tested.map(({ name }) =>
    new Option(`${name} (${grouped(sumOf(run.counts.by_decoder[name], ""))})`, name)));
  verdictMenu.append(new Option("Any that blames", ANY_BLAME),
    ...run.verdicts.map(({ name }) => new Option(name)));
  searchBox.addEventListener("input", () => changeView({ search: searchBox.value }, "typing"));
  decoderMenu.addEventListener("change", () => changeView({ decoder: decoderMenu.value }, "filter"));
  verdictMenu.addEventListener("change", () => changeView({ verdict: verdictMenu.value }, "filter"));
  intendedBox.addEventListener("change", () => changeView({ intended: intendedBox.checked }, "filter"));
  byId("clear").addEventListener("click", () => changeView(NO_FILTERS, "filter"));
  watchView(showControls);
  watchView(showOutcome);
}
