// Cuts a search into terms.

import { readBytes } from "./hex.js";
import { hasEvidence, run } from "./run.js";

/**
 * A term matches by any of its meanings: `66` is a byte, and also a word of some titles.
 * A mnemonic of the run must be a whole word, so that `add` does not find `addr32`.
 * @typedef {{id?: string, word?: string, isWhole?: boolean,
 *            readings: import("./hex.js").Reading[]}} Term
 */

const SHORTEST_BARE_ID = 4;

const runsMnemonics = new Set(run.causes.flatMap(
  (cause) => [...cause.mnemonics, ...hasEvidence(cause) ? Object.keys(cause.spellings) : []]));

/** `fadd` is hex too, but nobody means that. @param {string} piece */
const isMnemonic = (piece) => piece.length > 2 && runsMnemonics.has(piece.toLowerCase());

/** @param {string} piece */
const isBytes = (piece) => !isMnemonic(piece) && readBytes(piece).length > 0;

/** @param {string} piece @returns {Term} */
function termOf(piece) {
  const word = piece.toLowerCase().replace(/^`|[`,]$/g, "") || piece;
  const digits = /^#?([\da-f]+)$/.exec(word)?.[1] ?? "";
  const isId = word.startsWith("#") || digits.length >= SHORTEST_BARE_ID && !isMnemonic(piece);
  // `#16` is also an immediate, so an id stays a word too.
  return {
    word, isWhole: isMnemonic(word), id: isId ? digits : "",
    readings: isBytes(piece) ? readBytes(piece) : [],
  };
}

/** Bytes that follow each other are one term. @param {string} search @returns {Term[]} */
export function termsOf(search) {
  // Decoders space their operands differently, so each is a word of its own.
  const pieces = search.split(/\s+/)
    .flatMap((piece) => isBytes(piece) ? piece : piece.split(",")).filter(Boolean);
  const whole = pieces.length > 1 && !isMnemonic(pieces[0]) ? readBytes(search) : [];
  if (whole.length) return [{ readings: whole }];
  /** @type {string[][]} */
  const stretches = [];
  pieces.forEach((piece, index) => {
    if (index && isBytes(piece) && isBytes(pieces[index - 1])) stretches.at(-1)?.push(piece);
    else stretches.push([piece]);
  });
  return stretches.map((stretch) =>
    stretch.length > 1 ? { readings: readBytes(stretch.join(" ")) } : termOf(stretch[0]));
}
