// Whether bytes belong to a cause, by its witness, the findings that the page has, and its trigger.

import { bitsOf, bytesOf } from "./hex.js";
import { hasEvidence } from "./run.js";

/** @import { Cause } from "./run.js" */
/** @import { Match } from "./match.js" */

/** @param {string} hex */
const spaced = (hex) => bytesOf(hex).join(" ");

/** @param {string} where @param {string} input @param {string} hex @returns {Match} */
const foundIn = (where, input, hex) => ({ where, text: spaced(input), hit: spaced(hex) });

/** @param {Cause} cause */
const knownFindings = (cause) => hasEvidence(cause) ? [
  ...cause.samples.map(({ hex }) => hex),
  ...Object.values(cause.spellings).map((input) => input.split(" ")[0]),
  ...cause.examples] : [];

/** @param {string} pattern */
const fixedBits = (pattern) => pattern.replaceAll("x", "").length;

/** @param {Cause} cause @param {string} hex @returns {Match | undefined} */
function matchTrigger({ pattern }, hex) {
  const bits = bitsOf(hex);
  const covered = pattern?.slice(0, bits.length);
  if (!pattern || !covered || [...covered].some((bit, at) => bit !== "x" && bit !== bits[at])) return;
  const isWhole = fixedBits(covered) === fixedBits(pattern);
  // A start that is mostly free would fit nearly any bytes.
  if (fixedBits(covered) < (isWhole ? 1 : bits.length / 2)) return;
  const inBytes = (/** @type {string} */ mask) => mask.replace(/.{8}(?=.)/g, "$& ");
  return {
    where: isWhole ? "fits the trigger" : "fits the start of the trigger",
    text: inBytes(pattern), hit: inBytes(covered),
  };
}

/** The strongest reason comes first. @param {Cause} cause @param {string} hex */
export function matchBytes(cause, hex) {
  if (hex.startsWith(cause.bytes)) return foundIn("is the witness", cause.bytes, cause.bytes);
  if (spaced(cause.bytes).includes(spaced(hex))) return foundIn("in the witness", cause.bytes, hex);
  const findings = knownFindings(cause);
  const same = findings.find((input) => hex.startsWith(input));
  if (same) return foundIn("is the finding", same, same);
  const longer = findings.find((input) => input.startsWith(hex));
  return matchTrigger(cause, hex) ?? (longer ? foundIn("starts the finding", longer, hex) : undefined);
}
