// Each decoder's answer on a cause's witness.

import { marked } from "./difference.js";
import { make } from "./dom.js";
import { bytesOf } from "./hex.js";
import { badge } from "./meanings.js";
import { counted } from "./numbers.js";
import { causeById, run } from "./run.js";
import { causeLink } from "./view.js";

/** @import { Answer, FullCause } from "./run.js" */

/** @param {string | undefined} verdict */
export const noText = (verdict) =>
  make("i", "quiet", verdict === "crash" || verdict === "hang" ? "no answer" : "invalid");

/**
 * A rejection that has a text would else look just like the right answer.
 * @param {string | undefined} verdict @param {?string} text
 */
export const rejectionNote = (verdict, text) => verdict === "rejects-valid" && text
  ? make("i", "quiet", " (marked unpredictable)") : "";

/** The answer to set beside the decoder's own. @param {FullCause} cause */
export const referenceOf = ({ answers, expected_from: right }) =>
  answers.slice(1).find((answer) => answer.decoder === right) ??
  answers.find((answer) => answer.text && !answer.unplaced && answer.text !== answers[0].text);

/** @param {FullCause} cause */
const lengthsMatter = ({ verdict, answers }) => verdict === "wrong-length" ||
  new Set(answers.map(({ length }) => length).filter(Boolean)).size > 1;

/** The bytes that it took, and those that it left. @param {FullCause} cause @param {Answer} answer */
function lengthLine({ witness, answers }, { length }) {
  const bytes = bytesOf(witness).slice(0, Math.max(...answers.map((answer) => answer.length)));
  return make("p", "taken", make("b", "", counted(length, "byte")), " ",
    make("span", "mono", make("u", "", bytes.slice(0, length).join(" ")), " ",
      make("span", "quiet", bytes.slice(length).join(" "))));
}

/** @param {FullCause} cause @param {Answer} answer */
function reasonLine(cause, answer) {
  const other = answer.cause && causeById.get(answer.cause);
  const isOwn = answer === cause.answers[0];
  const reason = isOwn && cause.claims ? "its text is right; its details are below" : answer.reason;
  return make("small", "", reason ?? "",
    other && other !== cause && !isOwn ? causeLink(other.id, "Open its cause") : "");
}

/** @param {FullCause} cause @param {Answer} answer */
function answerCard(cause, answer) {
  const reference = referenceOf(cause);
  const isRight = ["correct", "wrong-details"].includes(answer.verdict ?? "") ||
    answer.decoder === cause.expected_from;
  // Between right texts, a difference is only spelling.
  const rival = answer === reference && !cause.claims ? cause.answers[0] : isRight ? undefined : reference;
  const version = run.summary.decoders.find(({ name }) => name === answer.decoder)?.version;
  return make("div", "answer",
    make("div", "who", make("b", "", answer.decoder), make("small", "", version ?? ""),
      answer.unplaced ? make("small", "", "at 0, alone") : "", badge(answer.verdict ?? "reference")),
    make("p", "text mono", ...answer.text === null
      ? [noText(answer.verdict)] : marked(answer.text, rival?.text, isRight ? "right" : ""),
      rejectionNote(answer.verdict, answer.text)),
    answer.length && lengthsMatter(cause) ? lengthLine(cause, answer) : "",
    reasonLine(cause, answer));
}

/** @param {FullCause} cause */
export function answerCards(cause) {
  const ordered = new Set([cause.answers[0], referenceOf(cause), ...cause.answers]);
  return make("div", "answers", ...[...ordered].flatMap((answer) => answer ? answerCard(cause, answer) : []));
}
