// A cause's witness in one line, for skimming the list.

import { noText, referenceOf } from "./answers.js";
import { breakable, marked } from "./difference.js";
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
  if (verdict === "rejects-valid" && own.text) return [joint("is valid")];
  if (expected && verdict !== "disputed")
    return [joint("should be"), ...marked(expected, own.text, "right"),
      lengthNote(verdict, other?.length ?? 0)];
  if (other?.text) return [joint(`where ${other.decoder} has`), ...breakable(other.text)];
  const rejecter = own.text && cause.answers.find((one) => !one.text && one.verdict === verdict);
  return rejecter ? [joint(`where ${rejecter.decoder} has`), noText(rejecter.verdict)] : [];
}

/** @param {import("./run.js").Cause} cause */
export function glimpse(cause) {
  const line = make("span", "glimpse mono", make("span", "hex", cause.input), " ");
  const own = hasEvidence(cause) && cause.answers.at(0);
  if (!own) return line;
  const right = cause.claims || cause.verdict === "disputed" ? null : cause.expected;
  line.append(...own.text === null ? [noText(own.verdict)] : marked(own.text, right, ""),
    lengthNote(cause.verdict, own.length), ...contrast(cause));
  return line;
}
