// One cause in the list.

import { make } from "./dom.js";
import { evidence } from "./evidence.js";
import { glimpse } from "./glimpse.js";
import { badge } from "./meanings.js";
import { counted } from "./numbers.js";
import { blames } from "./run.js";
import { matchReasons, titleParts } from "./title.js";
import { setOpen } from "./view.js";

export class Row {
  /** @param {import("./run.js").Cause} cause */
  constructor(cause) {
    this.cause = cause;
    this.number = make("span", "number");
    this.title = make("span", "title");
    this.why = make("span", "why");
    this.summary = make("summary", "", this.number, badge(cause.verdict), this.title,
      make("span", "count", counted(cause.count, "finding")), glimpse(cause), this.why);
    this.element = /** @type {HTMLDetailsElement} */ (
      make("details", blames(cause.verdict) ? "cause blames" : "cause", this.summary));
    this.element.id = cause.id;
    this.summary.addEventListener("click", (event) => this.onClick(event));
  }

  /** @param {MouseEvent} event */
  onClick(event) {
    event.preventDefault();
    const hasDragged = event.detail > 0 && getSelection()?.type === "Range" &&
      this.summary.contains(getSelection()?.anchorNode ?? null);
    if (!hasDragged && !(event.target instanceof HTMLButtonElement)) setOpen(this.cause, !this.element.open);
  }

  /** @param {number} number @param {import("./match.js").Match[] | undefined} matches None hides it. */
  showMatches(number, matches) {
    this.element.hidden = !matches;
    if (!matches) return;
    this.number.textContent = `${number}`;
    this.title.replaceChildren(...titleParts(this.cause, matches));
    this.why.replaceChildren(...matchReasons(matches));
  }

  /** Thousands of causes load quickly because only an open one has its evidence drawn.
   * @param {boolean} isOpen */
  showOpen(isOpen) {
    if (isOpen === this.element.open) return;
    if (isOpen) this.element.append(evidence(this.cause));
    else this.summary.nextElementSibling?.remove();
    this.element.open = isOpen;
  }
}
