// A cause's witness in one line, for skimming the list.

import { noText, referenceOf } from "./answers.js";
import { marked } from "./difference.js";
import { make } from "./dom.js";
import { hasEvidence } from "./run.js";
import { lengthNote } from "./samples.js";

/** @param {string} words */
const joint = (words) => make("span", "joint", ` ${words} `);

/** @param {import("./run.js").FullCause} cause */
function contrast(cause) {
  const { verdict, expected, answers: [own] } = cause;
  const other = referenceOf(cause);
  if (cause.claims) return [joint("should have"), cause.expected_details ?? ""];
  if (verdict === "accepts-invalid") return [joint("should be rejected")];
  if (!other?.text) return [];
  return [joint(expected ? "should be" : `where ${other.decoder} has`),
    ...marked(expected ?? other.text, expected && own.text, "right"), lengthNote(verdict, other.length)];
}

/** @param {import("./run.js").Cause} cause */
export function glimpse(cause) {
  const line = make("span", "glimpse mono", make("span", "hex", cause.input), " ");
  const own = hasEvidence(cause) && cause.answers.at(0);
  if (own)
    line.append(
      ...own.text === null ? [noText(own.verdict)] : marked(own.text, cause.claims ? null : cause.expected, ""),
      lengthNote(cause.verdict, own.length), ...contrast(cause));
  return line;
}
