// What the run was, above and below all else.

import { byId } from "./dom.js";
import { counted, duration, grouped } from "./numbers.js";
import { hasBaseline, run } from "./run.js";

function headline() {
  const { arch, blaming_causes: count } = run.summary;
  return [
    `${arch}: ${count ? counted(count, "cause") : "no cause"} blame${count > 1 ? "" : "s"} a decoder`,
    run.counts.lenient && `${grouped(run.counts.lenient)} only as lenient`,
    hasBaseline && count && `${run.counts.new ? grouped(run.counts.new) : "none"} new`,
  ].filter(Boolean).join(", ");
}

export function drawHeader() {
  const { arch, strategy, seed, seconds, inputs, formats, findings, assemblers } = run.summary;
  document.title = `${arch}: Teasel report`;
  byId("headline").textContent = headline();
  byId("story").textContent =
    `The ${strategy} run (seed ${seed}) ${run.ending} after ${duration(seconds)}. ` +
    `It judged ${counted(inputs, "input")} in ${counted(formats, "format")}, and ` +
    (run.total ? `grouped ${counted(findings, "finding")} into ${counted(run.total, "cause")}.`
      : "has no findings.");
  byId("health").textContent = run.health.trim();
  byId("tools").textContent =
    [`Teasel ${run.summary.teasel}`, ...assemblers.map(({ version }) => version)].join(" · ");
}
