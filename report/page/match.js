// Whether a term of a search matches a cause, and why.

import { matchBytes } from "./match_bytes.js";
import { hasEvidence, partiesOf } from "./run.js";

/** @import { Cause } from "./run.js" */
/** @import { Term } from "./query.js" */
/**
 * `hit` is the part of `text` that matched. `input` is a finding that has the text.
 * @typedef {{where: string, text: string, hit: string, input?: string}} Match
 * @typedef {Omit<Match, "hit">} Place
 */

export const IN_TITLE = "in the title";

/** @param {Cause} cause @returns {Generator<Place>} */
function* placesOf(cause) {
  for (const { decoder } of partiesOf(cause)) yield { where: "decoder", text: decoder };
  yield { where: IN_TITLE, text: cause.title.replaceAll("`", "") };
  yield { where: "verdict", text: cause.verdict };
  if (cause.class) yield { where: "class", text: cause.class };
  if (cause.standing) yield { where: "against the baseline", text: cause.standing };
  if (hasEvidence(cause)) yield* placesInEvidence(cause);
  for (const text of cause.mnemonics) yield { where: "mnemonic", text };
}

/** @param {import("./run.js").FullCause} cause @returns {Generator<Place>} */
function* placesInEvidence({ answers, samples, spellings, input: witness, bytes, expected_details }) {
  for (const { decoder, text } of answers)
    if (text) yield { where: `${decoder} shows`, text };
  if (witness !== bytes) yield { where: "witness", text: witness };
  if (expected_details) yield { where: "should have", text: expected_details };
  for (const [text, input] of Object.entries(spellings)) yield { where: "a finding has", text, input };
  for (const { hex, seen, expected } of samples)
    for (const text of [seen, expected])
      if (text) yield { where: "a finding has", text, input: hex };
}

/** Where `word` starts a word of `text`, or -1. So `or` does not find `store`.
 * @param {string} text @param {string} word @param {boolean} isWhole */
export function indexOfWord(text, word, isWhole) {
  const lower = text.toLowerCase();
  const isJoined = (/** @type {number} */ at) =>
    at > 0 && /^[a-z\d]{2}$/.test(lower.slice(at - 1, at + 1));
  let at = lower.indexOf(word);
  while (at >= 0 && (isJoined(at) || isWhole && isJoined(at + word.length)))
    at = lower.indexOf(word, at + 1);
  return at;
}

/** A whole word is a better reason than the start of one.
 * @param {Cause} cause @param {string} word @param {boolean} isWhole */
function matchWord(cause, word, isWhole) {
  const places = [...placesOf(cause)].filter(({ text }) => indexOfWord(text, word, isWhole) >= 0);
  const best = places.find(({ text }) => indexOfWord(text, word, true) >= 0) ?? places.at(0);
  return best && { ...best, hit: word };
}

/** @param {Cause} cause @param {Term} term @returns {Match | undefined} */
export function matchTerm(cause, { id, word, isWhole = false, readings }) {
  const party = id && partiesOf(cause).find((one) => one.id.startsWith(id));
  if (party) return { where: "id", text: party.id, hit: id };
  for (const { hex, isWord } of readings) {
    const match = matchBytes(cause, hex);
    if (match) return isWord ? { ...match, where: `as a word, ${match.where}` } : match;
  }
  return word ? matchWord(cause, word, isWhole) : undefined;
}
