// Light or dark: the system's choice, until the reader makes another.

import { byId } from "./dom.js";

const THEME_KEY = "teasel-theme";

/** A browser may refuse storage to a local file. A choice then lasts until a reload.
 * @template T @param {(storage: Storage) => T} use */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

export function followTheme() {
  const { dataset } = document.documentElement;
  const prefersDark = matchMedia("(prefers-color-scheme: dark)");
  const systems = () => prefersDark.matches ? "dark" : "light";
  const opposite = () => dataset.theme === "dark" ? "light" : "dark";
  let chosen = withStorage((storage) => storage.getItem(THEME_KEY));
  const apply = () => {
    dataset.theme = chosen === "dark" || chosen === "light" ? chosen : systems();
    byId("theme").textContent = opposite() === "dark" ? "Dark theme" : "Light theme";
  };
  prefersDark.addEventListener("change", apply);
  byId("theme").addEventListener("click", () => {
    // To choose the system's theme is to follow the system again.
    chosen = opposite() === systems() ? null : opposite();
    withStorage((storage) => chosen ? storage.setItem(THEME_KEY, chosen) : storage.removeItem(THEME_KEY));
    apply();
  });
  apply();
}
