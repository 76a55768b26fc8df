// The table of extensions that a decoder lacks.

import { byId, emptyCell, make, table, unfolder, withTip } from "./dom.js";
import { grouped } from "./numbers.js";
import { causeById, run, tested } from "./run.js";
import { causeLink, watchView } from "./view.js";

/** @import { Extension, Gap } from "./run.js" */

const FEW_MNEMONICS = 8;

/** @param {Gap | undefined} gap */
const gapCell = (gap) => gap
  ? make("td", "", withTip(`${gap.decoder} lacks ${gap.mnemonics.join(" ")}`,
    causeLink(gap.cause, grouped(gap.mnemonics.length))))
  : emptyCell();

/** @param {Extension} extension @param {string[]} names */
function extensionCells({ extension, mnemonics, decoders }, names) {
  const lacked = new Set(decoders.flatMap((gap) => gap.mnemonics));
  const missing = mnemonics.filter((mnemonic) => lacked.has(mnemonic));
  const rest = missing.slice(FEW_MNEMONICS);
  return [make("th", "", extension),
    ...names.map((name) => gapCell(decoders.find(({ decoder }) => decoder === name))),
    make("td", "mono", missing.slice(0, FEW_MNEMONICS).join(" "), " ",
      rest.length ? unfolder(`and ${grouped(rest.length)} more`, () => [rest.join(" ")]) : "")];
}

/** @param {import("./view.js").Change} change */
function showCoverage({ view, selected }) {
  /** A cause that did not fit the page can only be told by its decoder. @param {Gap} gap */
  const passes = ({ cause: id, decoder }) => {
    const cause = causeById.get(id);
    return cause ? selected.shown.has(cause)
      : !view.search && ["", decoder].includes(view.decoder) && ["", "unsupported"].includes(view.verdict);
  };
  const extensions = run.coverage
    .map((extension) => ({ ...extension, decoders: extension.decoders.filter(passes) }))
    .filter(({ decoders }) => decoders.length);
  const names = view.decoder ? [view.decoder] : tested.map(({ name }) => name);
  byId("lacks").hidden = !extensions.length;
  byId("coverage").replaceChildren(table("", ["extension", ...names, "mnemonics of which some form is missing"],
    extensions.map((extension) => extensionCells(extension, names))));
}

export function drawCoverage() {
  /** @type {import("./selection.js").Selected} */
  let drawn;
  watchView((change) => {
    if (change.selected !== drawn) showCoverage(change);
    drawn = change.selected;
  });
}
