// A cause's title, and why it matches a search.

import { breakable } from "./difference.js";
import { code, make, unfolder } from "./dom.js";
import { IN_TITLE, indexOfWord } from "./match.js";
import { badge } from "./meanings.js";

/** @import { Child } from "./dom.js" */
/** @import { Match } from "./match.js" */
/** @import { Cause } from "./run.js" */

/** @param {string} text @param {string[]} hits @returns {Child[]} */
function withHits(text, hits) {
  for (const isWhole of [true, false])
    for (const hit of hits) {
      const at = indexOfWord(text, hit, isWhole);
      if (at >= 0)
        return [...withHits(text.slice(0, at), hits), make("mark", "hit", text.slice(at, at + hit.length)),
          ...withHits(text.slice(at + hit.length), hits)];
    }
  return breakable(text);
}

/** Backquotes mark code. @param {string} text @param {string[]} hits */
export const withCode = (text, hits = []) => text.split(/`([^`]+)`/).flatMap((piece, index) =>
  index % 2 ? [code(...withHits(piece, hits))] : withHits(piece, hits));

/** The mnemonics that a title only counts. @param {Cause} cause @param {string[]} hits */
function unnamedMnemonics({ title, mnemonics }, hits) {
  const named = /(?:`[^`]+`, )*`[^`]+` and \d+ more$/.exec(title)?.[0].split("`") ?? [];
  return mnemonics.filter((mnemonic) => !named.includes(mnemonic))
    .flatMap((mnemonic, index) => [index ? ", " : "and ", code(...withHits(mnemonic, hits))]);
}

/** @param {Cause} cause @param {Match[]} matches */
export function titleParts(cause, matches) {
  const hits = matches.filter(({ where }) => where === IN_TITLE).map(({ hit }) => hit);
  const [, start = cause.title, more] = /^(.*` )(and \d+ more)$/.exec(cause.title) ?? [];
  const others = cause.also?.map(({ decoder }) => decoder).join(", ");
  return [
    ...cause.standing ? [badge(cause.standing), " "] : [],
    make("b", "", cause.decoder), " ", ...withCode(start, hits),
    more ? unfolder(more, () => unnamedMnemonics(cause, hits)) : "",
    ...others ? ["; also ", make("b", "", others)] : [],
  ];
}

/** @param {Match[]} matches */
export const matchReasons = (matches) => matches.map(({ where, text, hit, input }) =>
  make("span", "", where, " ", code(...withHits(where === IN_TITLE ? hit : text, [hit])),
    ...input ? [" in ", code(input)] : []));
