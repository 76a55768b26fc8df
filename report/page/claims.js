// What each decoder says that an instruction reads, writes and jumps to.

import { make, table } from "./dom.js";

/** @import { Fault } from "./run.js" */

/** @param {string} text @param {Fault[]} faults Those of its column. @param {boolean} isOwn */
function claimCell(text, faults, isOwn) {
  const words = text.split(/([^\s,=]+)/).map((word) => {
    const fault = faults.find(({ item }) => item === word);
    return fault ? make("mark", fault.should === "absent" ? "" : "right", word) : word;
  });
  return make("td", "mono", make("span", isOwn && faults.length ? "at-fault" : "", ...words));
}

/** The blamed decoder comes first. @param {import("./run.js").FullCause} cause */
export function claimTable({ decoder: blamed, claims = [], faults = [] }) {
  const [names = [], ...decoders] = claims;
  const faultsOf = names.slice(1).map((name) => faults.filter(({ aspect }) => aspect.startsWith(name)));
  const rows = decoders.map(([decoder, ...texts]) => [make("th", "", decoder),
    ...texts.map((text, column) => claimCell(text, faultsOf[column], decoder === blamed))]);
  return [table("lines claims", names, rows),
    make("ul", "", ...faults.map(({ reason }) => make("li", "", reason)))];
}
