// The dialog that explains the page.

import { labelled } from "./bits.js";
import { byId, definitions } from "./dom.js";
import { BIT_MEANINGS, MEANINGS, badge } from "./meanings.js";
import { hasBaseline, run } from "./run.js";

export const guide = /** @type {HTMLDialogElement} */ (byId("guide"));

export function drawGuide() {
  const words = ["correct", ...run.verdicts.map(({ name }) => name),
    ...hasBaseline ? ["new", "known", "intended"] : []];
  byId("guide-verdicts").append(definitions(words.map((word) => [badge(word), MEANINGS[word]])));
  byId("guide-bits").append(definitions(Object.entries(BIT_MEANINGS).map(
    ([kind, meaning]) => [labelled("key", kind === "field" ? 0 : kind, kind), meaning])));
  for (const opener of document.querySelectorAll(".opens-guide"))
    opener.addEventListener("click", () => guide.showModal());
  // The dialog's contents fill it, so a click on the dialog itself is one beside it.
  guide.addEventListener("click", ({ target }) => {
    if (target === guide || target === byId("close-guide")) guide.close();
  });
}
