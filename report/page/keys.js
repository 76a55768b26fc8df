// The keyboard.

import { searchBox } from "./filters.js";
import { guide } from "./guide.js";
import { currentRow, moveBy } from "./list.js";
import { setOpen } from "./view.js";

function copyReport() {
  const row = currentRow();
  if (!row) return;
  setOpen(row.cause, true);
  const copier = /** @type {?HTMLElement} */ (row.element.querySelector(".primary"));
  copier?.focus();
  copier?.click();
}

function startSearch() {
  searchBox.focus();
  searchBox.select();
}

/** @type {Record<string, () => void>} */
const KEYS = {
  "/": startSearch, "j": () => moveBy(1), "k": () => moveBy(-1), "c": copyReport,
  "?": () => guide.showModal(),
};

/** @param {KeyboardEvent} event */
function actionFor({ key, target, ctrlKey, metaKey, altKey, isComposing }) {
  if (ctrlKey || metaKey || altKey || isComposing || guide.open) return;
  if (target === searchBox) return key === "Enter" ? () => moveBy(0) : undefined;
  // In a menu it picks the entry that starts so.
  if (target instanceof HTMLSelectElement && key === "c") return;
  const row = currentRow();
  if (key === "Enter" && row && target === document.body) return () => setOpen(row.cause, !row.element.open);
  return KEYS[key];
}

export function listenToKeys() {
  document.addEventListener("keydown", (event) => {
    const action = actionFor(event);
    if (!action) return;
    event.preventDefault();
    action();
  });
}
