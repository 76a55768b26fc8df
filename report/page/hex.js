// Reads bytes as people paste them: 663e97, 66 3E 97, {0x66, 0x3e}, b'\x0f(\xc1', a listing's line.
// A text that fits no form whole is not bytes.

import { run } from "./run.js";

/** @typedef {{hex: string, isWord: boolean}} Reading */

const ADDRESS = /^(?:=> *)?(?:0x)?[\da-f]+(?: <.*?>)?:\s+/i;
const DIRECTIVE = /(?:^|;)\s*\.(byte|inst(?:\.[nw])?|insn|word|long|short|[24]byte)\s+(?=0x)/gi;
const LITERAL = /^(?:b|(?=.*\\))(["'])(.*)\1$/;
/** @type {Record<string, string>} */
const ESCAPED = { "\\n": "\n", "\\r": "\r", "\\t": "\t", "\\\\": "\\", "\\'": "'", '\\"': '"' };

/** @param {string} hex */
export const bytesOf = (hex) => hex.match(/../g) ?? [];

/** @param {string} hex */
export const bitsOf = (hex) =>
  bytesOf(hex).map((byte) => parseInt(byte, 16).toString(2).padStart(8, "0")).join("");

/** @param {string} piece A character of a string, or an escape. */
function literalByte(piece) {
  if (/^\\x./.test(piece)) return piece.slice(2).padStart(2, "0");
  const character = ESCAPED[piece] ?? piece;
  const value = /^\\[0-7]/.test(piece) ? parseInt(piece.slice(1), 8)
    : character.length === 1 ? character.charCodeAt(0) : Infinity;
  return value < 256 ? value.toString(16).padStart(2, "0") : null;
}

/** @param {string} piece */
function groupDigits(piece) {
  const [, prefix, digits] = /^(0x|\\x)?([\da-f]+)$/i.exec(piece) ?? [];
  if (!digits || (prefix === "\\x" && digits.length > 2)) return null;
  if (digits.length % 2 === 0) return digits;
  return prefix && digits.length === 1 ? `0${digits}` : null;
}

/** The digits of each group of bytes; none if any piece is no group. @param {string} text */
function groupsIn(text) {
  const literal = LITERAL.exec(text)?.[2];
  const groups = literal === undefined
    ? text.split(/[\s,;:[\]{}()'"`]+|\b-|(?=\\x)/).filter(Boolean).map(groupDigits)
    : (literal.match(/\\x[\da-fA-F]{1,2}|\\[0-7]{1,3}|\\?./g) ?? []).map(literalByte);
  return groups.every((group) => group !== null) ? groups.map((group) => group.toLowerCase()) : [];
}

/** After a listing's address come the bytes, and then perhaps their text. @param {string} text */
function groupsInLine(text) {
  const rest = text.replace(ADDRESS, "");
  if (rest === text) return groupsIn(text.replace(DIRECTIVE, " "));
  const isDump = /^0x/i.test(rest);
  return groupsIn(isDump ? rest : rest.split(/\t| {2}/)[0]);
}

/** @param {string} hex */
const reversed = (hex) => bytesOf(hex).reverse().join("");

/** How a little-endian architecture stores a group that is instruction words. @param {string} hex */
function storedAsWords(hex) {
  const size = run.word_sizes.find((bytes) => hex.length % (2 * bytes) === 0);
  return size ? hex.replace(new RegExp(`.{${2 * size}}`, "g"), reversed) : hex;
}

/** The operands of `.inst` or `.long`. Only its digits tell a number's size.
 * @param {string[]} numbers @returns {Reading[]} */
function readNumbers(numbers) {
  if (!numbers.length || numbers.some((digits) => digits.length < 4)) return [];
  const isLittle = run.summary.decoders[0].settings.includes("byte-order=little");
  const stored = numbers.map(run.word_sizes.length || !isLittle ? storedAsWords : reversed);
  return [{ hex: stored.join(""), isWord: false }];
}

/** What a text may stand for. A search need not choose a byte order, so it tries both.
 * @param {string} text @returns {Reading[]} */
export function readBytes(text) {
  const groups = groupsInLine(text.trim());
  const directive = [...text.matchAll(DIRECTIVE)].at(0)?.[1];
  if (directive && directive !== "byte") return readNumbers(groups);
  const inMemory = { hex: groups.join(""), isWord: false };
  const asWords = { hex: groups.map(storedAsWords).join(""), isWord: true };
  if (inMemory.hex === asWords.hex) return groups.length ? [inMemory] : [];
  return [inMemory, asWords];
}
