// The one copy of what the reader has chosen. Every change goes to the address and to the watchers.

import { fragmentOf, isShown, readFragment, withCause } from "./address.js";
import { make } from "./dom.js";
import { causeById } from "./run.js";
import { NO_FILTERS, select } from "./selection.js";

/** @import { View } from "./address.js" */
/**
 * How a view came about. A "return" is a reload, Back or Forward.
 * @typedef {"filter" | "typing" | "toggle" | "link" | "return"} Step
 * @typedef {{view: View, selected: import("./selection.js").Selected, step: Step,
 *            problems: string[]}} Change
 */

/** @type {View} */
let currentView = { ...NO_FILTERS, open: [] };
/** @type {Step} */
let lastStep = "link";
/** @type {((change: Change) => void)[]} */
const watchers = [];

/** @param {(change: Change) => void} watcher */
export const watchView = (watcher) => watchers.push(watcher);

/** @param {View} view @param {Step} step @param {string[]} problems */
function showView(view, step, problems) {
  [currentView, lastStep] = [view, step];
  for (const watcher of watchers) watcher({ view, selected: select(view), step, problems });
}

/** @param {string} fragment @param {boolean} isNewEntry */
function recordAddress(fragment, isNewEntry) {
  try {
    history[isNewEntry ? "pushState" : "replaceState"](
      "visited", "", location.href.split("#")[0] + fragment);
  } catch {
    // A browser may refuse quick changes. The page works on, and the next change mends the address.
  }
}

/** Back undoes a filter, a link or a whole search, and not each key or each opened cause.
 * @param {Partial<View>} changes @param {Step} step */
export function changeView(changes, step) {
  const view = { ...currentView, ...changes };
  view.open = view.open.filter((id) => isShown(view, id));
  const fragment = fragmentOf(view);
  const goesOn = step === "toggle" || step === "typing" && lastStep === "typing";
  recordAddress(fragment, !goesOn && fragment !== location.hash);
  showView(view, step, []);
}

/** @param {import("./run.js").Cause} cause @param {boolean} isOpen */
export function setOpen(cause, isOpen) {
  const others = currentView.open.filter((id) => causeById.get(id) !== cause);
  changeView({ open: isOpen ? [...others, cause.id] : others }, "toggle");
}

/** Lists just what a count in a table stands for. @param {string} decoder @param {string} verdict */
export const filterBy = (decoder, verdict) => changeView({ search: "", decoder, verdict }, "filter");

/** A click keeps the filters, where it can. @param {string} id @param {string} label */
export function causeLink(id, label) {
  const link = make("a", "", label);
  link.setAttribute("href", `#${id}`);
  link.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey || !causeById.has(id)) return;
    event.preventDefault();
    changeView(withCause(currentView, id), "link");
  });
  return link;
}

export function followAddress() {
  const follow = () => {
    const { view, problems } = readFragment(location.hash);
    const step = history.state ? "return" : "link";
    recordAddress(location.hash, false);
    showView(view, step, problems);
  };
  window.addEventListener("popstate", follow);
  follow();
}
