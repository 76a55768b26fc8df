// How formats and causes grew over the run.

import { byId, make } from "./dom.js";
import { duration, grouped } from "./numbers.js";
import { run } from "./run.js";

/** @param {string} tag @param {Record<string, string>} attributes */
function shape(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

/** @param {"formats" | "causes"} key @param {string} label */
function plot(key, label) {
  const last = run.history[run.history.length - 1];
  const most = Math.max(1, ...run.history.map((moment) => moment[key]));
  const points = ["0,100", ...run.history.map((moment) =>
    `${100 * moment.seconds / (last.seconds || 1)},${100 - 100 * moment[key] / most}`)].join(" ");
  const picture = shape("svg", {
    viewBox: "0 0 100 100", preserveAspectRatio: "none", role: "img",
    "aria-label": `${label} over time, from 0 to ${last[key]}`,
  });
  picture.append(shape("polygon", { points: `${points} 100,100` }), shape("polyline", { points }));
  return make("figure", `of-${key}`,
    make("figcaption", "", label, make("b", "", grouped(last[key]))), picture,
    make("div", "axis", make("span", "", "0 s"), make("span", "", duration(last.seconds))));
}

export function drawPlots() {
  if (run.history.length)
    byId("plots").append(plot("formats", "Formats"), plot("causes", "Causes that blame"));
  else byId("plots").append(make("p", "quiet", "The run recorded no progress."));
}
