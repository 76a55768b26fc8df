// What the page's words mean.

import { make, withTip } from "./dom.js";
import { ANY_BLAME, blames } from "./run.js";

/** @type {Record<string, string>} */
export const MEANINGS = {
  "correct": "The right text, or a right rejection.",
  "wrong-text": "The decoder's text means another instruction, or none.",
  "wrong-length": "The decoder took the wrong number of bytes.",
  "accepts-invalid": "The decoder gave a text for an invalid encoding.",
  "rejects-valid": "The decoder rejected a valid form of an instruction that it knows.",
  "crash": "The decoder died on this input, and did so again in a fresh process.",
  "hang": "The decoder gave no answer in time.",
  "wrong-details": "The text is right, but an operand, a register, an access or the control flow is not.",
  "unsupported": "The decoder lacks the instruction, or reads it as another variant's. That is no blame.",
  "disputed": "The decoders differ, and nothing shows who is right. That is no blame.",
  [ANY_BLAME]: "Any verdict that says that the decoder is wrong.",
  "reference": "This decoder is not under test. It only gives evidence.",
  "new": "The baseline does not have this cause.",
  "known": "The baseline has this cause.",
  "intended": "The baseline calls this cause intended.",
};

/** @type {Record<string, string>} */
export const BIT_MEANINGS = {
  field: "A flip changes only this part of the text.",
  structural: "A flip changes the length, or several parts of the text.",
  reserved: "A flip makes the bytes invalid.",
  unused: "A flip changes nothing.",
  trigger: "A flip ends this fault.",
};

/** @param {string} word A verdict or a standing. */
export const badge = (word) => withTip(MEANINGS[word] ?? "",
  make("span", `badge ${blames(word) || word === "new" ? "blames" : word}`, word));
