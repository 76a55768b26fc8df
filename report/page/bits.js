// A witness's bits, each with its label.

import { definitions, make, withTip } from "./dom.js";
import { bitsOf, bytesOf } from "./hex.js";
import { BIT_MEANINGS } from "./meanings.js";

/** @import { FullCause } from "./run.js" */
/** @typedef {string | number} Label A field's number, or a kind of bit. */

const HUES = [215, 40, 150, 300, 185, 85, 260, 15];

/** @param {string} classes @param {Label | undefined} label @param {string} text */
export function labelled(classes, label, text) {
  const isField = typeof label === "number";
  const element = make("span", `${classes} ${isField ? "field" : label ?? ""}`, text);
  if (isField) element.style.setProperty("--hue", `${HUES[label % HUES.length]}`);
  return element;
}

/** @param {FullCause} cause @param {number} bit @param {string} digit */
function bitCell({ word, pattern, map }, bit, digit) {
  const label = map?.labels[bit];
  const isTrigger = (pattern?.[bit] ?? "x") !== "x";
  const tip = [`bit ${word ? bit ^ 7 : bit}`,
    typeof label === "number" ? map?.fields[label] : label, isTrigger && "trigger"];
  return withTip(tip.filter(Boolean).join(", "), labelled(isTrigger ? "bit trigger" : "bit", label, digit));
}

/** @param {FullCause} cause */
function bitLegend({ map, pattern }) {
  const labels = [...new Set(map?.labels)];
  const fields = labels.filter((label) => typeof label === "number").sort((one, other) => one - other)
    .map((field) => labelled("key mono", field, map?.fields[field] ?? ""));
  const kinds = Object.keys(BIT_MEANINGS)
    .filter((kind) => kind === "trigger" ? pattern : labels.includes(kind));
  /** @type {[Node, string][]} */
  const pairs = kinds.map((kind) => [labelled("key", kind, kind), BIT_MEANINGS[kind]]);
  if (fields.length) pairs.unshift([make("span", "keys", ...fields), BIT_MEANINGS.field]);
  return make("div", "legend", ...pairs.map((pair) => definitions([pair])));
}

/** @param {FullCause} cause */
export function bitDiagram(cause) {
  const { witness, bytes, word, pattern, map } = cause;
  const bitCount = Math.max(4 * bytes.length, map?.labels.length ?? 0, pattern?.search(/x*$/) ?? 0);
  const shown = bytesOf(word ? bytes : witness).slice(0, Math.ceil(bitCount / 8));
  const cells = shown.map((hex, index) => make("span", "byte", make("small", "", hex),
    ...[...bitsOf(hex)].map((digit, offset) => bitCell(cause, 8 * index + offset, digit))));
  // As the manual draws it, so that no field is torn apart.
  if (word) cells.reverse();
  return [make("div", "bits", ...cells), bitLegend(cause)];
}
