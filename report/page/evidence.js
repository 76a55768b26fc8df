// What an open cause shows.

import { actions } from "./actions.js";
import { answerCards } from "./answers.js";
import { bitDiagram } from "./bits.js";
import { claimTable } from "./claims.js";
import { code, make } from "./dom.js";
import { MEANINGS } from "./meanings.js";
import { hasEvidence } from "./run.js";
import { sampleTable } from "./samples.js";

/** @import { Child } from "./dom.js" */

/** @param {string} text @param {Child[]} note */
const heading = (text, ...note) => make("h3", "", text, " ", make("small", "", ...note));

/** @param {import("./run.js").FullCause} cause */
function faultParts(cause) {
  const { claims, expected, word, map } = cause;
  if (claims) return [heading("Details", `expected: ${cause.expected_details}`), ...claimTable(cause)];
  return [
    ...expected ? [heading("Expected", cause.expected_source), make("pre", "", expected)] : [],
    heading("Bits", word ? `of the word ${word}, highest first` : "in memory order",
      ...map ? [", by what a flip does to ", code(map.text)] : []),
    ...bitDiagram(cause),
  ];
}

/** @param {import("./run.js").Cause} cause */
export function evidence(cause) {
  const meaning = make("p", "meaning quiet", MEANINGS[cause.verdict] ?? "");
  if (!hasEvidence(cause))
    return make("div", "evidence", meaning, make("p", "",
      "The page has no room for this cause's evidence. Run ", code(`teasel show DIR ${cause.id}`), "."));
  return make("div", "evidence", meaning,
    make("h3", "", "Answers on ", code(cause.input)), answerCards(cause),
    ...faultParts(cause),
    ...cause.samples.length ? [heading("More findings"), sampleTable(cause)] : [],
    heading("Reproduce", `with ${cause.release}`), make("pre", "", cause.command),
    actions(cause));
}
