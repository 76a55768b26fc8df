// Marks where one text differs from another.

import { make } from "./dom.js";

const WORD = /([%$#]?-?\w+|\*)/;

/** Sigils, case and the base of a number are only spelling. @param {string} spelt */
function wordValue(spelt) {
  const word = spelt.replace(/^[%$#]/, "");
  const number = /^(-?)(0x[\da-f]+|\d+)$/i.exec(word);
  return number ? number[1] + BigInt(number[2]) : word.toLowerCase();
}

/** @param {string} text */
const wordValues = (text) => text.split(WORD).filter((_, index) => index % 2).map(wordValue);

/**
 * The indexes of the words that lie outside a longest common subsequence.
 * @param {string[]} words @param {string[]} others
 */
function unmatched(words, others) {
  const common = [...words, ""].map(() => new Array(others.length + 1).fill(0));
  for (let i = words.length - 1; i >= 0; i--)
    for (let j = others.length - 1; j >= 0; j--)
      common[i][j] = words[i] === others[j]
        ? common[i + 1][j + 1] + 1 : Math.max(common[i + 1][j], common[i][j + 1]);
  const left = new Set();
  for (let i = 0, j = 0; i < words.length;) {
    if (words[i] === others[j]) [i, j] = [i + 1, j + 1];
    else if (j < others.length && common[i][j + 1] >= common[i + 1][j]) j++;
    else left.add(i++);
  }
  return left;
}

/** Operands with no space between them may break after a comma. @param {string} text */
export const breakable = (text) => text.split(/(?<=,)(?! )/).flatMap(
  (piece) => piece.endsWith(",") ? [piece, make("wbr", "")] : [piece]);

/** @param {string} text @param {?string | undefined} other @param {string} classes */
export function marked(text, other, classes) {
  if (!other) return breakable(text);
  const differing = unmatched(wordValues(text), wordValues(other));
  return text.split(WORD).flatMap((piece, index) =>
    index % 2 && differing.has((index - 1) / 2) ? [make("mark", classes, piece)] : breakable(piece));
}
