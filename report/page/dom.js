// Makes elements. A string always becomes a text node.

/** @typedef {Node | string} Child */

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} tag @param {string} classes @param {Child[]} children */
export function make(tag, classes, ...children) {
  const element = document.createElement(tag);
  if (classes) element.className = classes;
  element.append(...children);
  return element;
}

/** @param {Child[]} children */
export const code = (...children) => make("code", "", ...children);

/** @param {string} tip @param {HTMLElement} element */
export const withTip = (tip, element) => Object.assign(element, { title: tip });

/** @param {string} classes @param {() => void} action @param {Child[]} children */
export function button(classes, action, ...children) {
  const element = make("button", classes, ...children);
  element.setAttribute("type", "button");
  element.addEventListener("click", action);
  return element;
}

/** A button, such as "and 5 more", that gives way to what it stands for.
 * @param {string} label @param {() => Child[]} rest */
export function unfolder(label, rest) {
  const element = button("link more", () => {
    const unfolded = make("span", "", ...rest());
    element.replaceWith(unfolded);
    // The focus would otherwise go back to the top of the page.
    unfolded.tabIndex = -1;
    unfolded.focus({ preventScroll: true });
  }, label);
  return element;
}

/** On a narrow page its rows are stacked, so each cell carries its column's name.
 * @param {string} classes @param {Child[]} names @param {HTMLElement[][]} rows */
export function table(classes, names, rows) {
  const headings = names.map((name) => make("th", "", name));
  for (const cells of rows)
    cells.forEach((cell, column) => { cell.dataset.name = headings[column].textContent ?? ""; });
  return make("table", classes, make("thead", "", make("tr", "", ...headings)),
    make("tbody", "", ...rows.map((cells) => make("tr", "", ...cells))));
}

export const emptyCell = () => make("td", "empty", "–");

/** @param {[Child, Child][]} pairs */
export const definitions = (pairs) => make("dl", "",
  ...pairs.flatMap(([term, meaning]) => [make("dt", "", term), make("dd", "", meaning)]));
