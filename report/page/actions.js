// The buttons that copy from a cause.

import { button, make, withTip } from "./dom.js";
import { causeLink } from "./view.js";

/** The clipboard's own interface is missing on a page served without TLS. @param {string} text */
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    document.addEventListener("copy", (event) => {
      event.clipboardData?.setData("text/plain", text);
      event.preventDefault();
    }, { once: true });
    return document.execCommand("copy");
  }
}

/** @param {import("./run.js").FullCause} cause */
export function actions(cause) {
  const outcome = make("span", "quiet");
  outcome.setAttribute("role", "status");
  /** @param {string} classes @param {string} what @param {string} text */
  const copier = (classes, what, text) => button(classes, async () => {
    outcome.textContent = await copy(text) ? `Copied the ${what}.` : "The browser refused to copy.";
  }, `Copy ${what}`);
  return make("div", "actions",
    withTip("Key: c", copier("primary", "bug report", cause.report)), copier("", "command", cause.command),
    make("span", "mono", withTip("A link to this cause", causeLink(cause.id, `#${cause.id}`))), outcome);
}
