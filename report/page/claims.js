// What each decoder says that an instruction reads, writes and jumps to.

import { make, table } from "./dom.js";

/** The blamed decoder comes first. @param {import("./run.js").FullCause} cause */
export function claimTable({ answers, claims = [], faults = [] }) {
  const [names = [], ...decoders] = claims;
  const items = new Set(faults.map(({ item }) => item));
  const rows = decoders.map(([decoder, ...texts]) => {
    const isRight = answers.some((one) => one.decoder === decoder && one.verdict !== "wrong-details");
    return [make("th", "", decoder), ...texts.map((text) => make("td", "mono", ...text.split(/([^\s,=]+)/)
      .map((word) => items.has(word) ? make("mark", isRight ? "right" : "", word) : word)))];
  });
  return [table("lines claims", names, rows),
    make("ul", "", ...faults.map(({ reason }) => make("li", "", reason)))];
}
