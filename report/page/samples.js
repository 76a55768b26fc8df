// A few more of a cause's findings.

import { noText, rejectionNote } from "./answers.js";
import { marked } from "./difference.js";
import { make, table } from "./dom.js";
import { counted } from "./numbers.js";

/** For where the length is the fault. @param {string} verdict @param {number} length */
export const lengthNote = (verdict, length) => verdict === "wrong-length" && length
  ? make("span", "length", ` (${counted(length, "byte")})`) : "";

/** @param {import("./run.js").FullCause} cause @param {import("./run.js").Sample} sample */
function sampleCells({ verdict, claims }, { hex, after, at, seen, length, expected, expected_length }) {
  /** @param {string} text @param {?string} other @param {string} classes */
  const compared = (text, other, classes) => marked(text, claims ? null : other, classes);
  const unknown = make("i", "quiet", verdict === "accepts-invalid" ? "invalid" : "unknown");
  return [
    make("td", "mono", hex, after ? ` after ${after}` : "", at ? ` at ${at}` : ""),
    make("td", "mono", ...seen === null ? [noText(verdict)] : compared(seen, expected, ""),
      lengthNote(verdict, length), rejectionNote(verdict, seen)),
    make("td", "mono", ...expected === null ? [unknown] : compared(expected, seen, "right"),
      lengthNote(verdict, expected_length)),
  ];
}

/** @param {import("./run.js").FullCause} cause */
export const sampleTable = (cause) => table("lines samples", ["bytes", "seen", "expected"],
  cause.samples.map((sample) => sampleCells(cause, sample)));
