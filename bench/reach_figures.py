"""What the strategies find, and how soon."""

import csv

from c_tools import describe, judged_inputs
from planted_score import Score, figures_table, score_run
from plot import Curve, Panel, draw
from program import ARCHITECTURES, BLAMES, ROOT, decoding_of
from runs import Bench, Run
from tables import share, table

PLOT_NAME = "progress.svg"
TIME_SHARES = (0.1, 0.25, 0.5, 1.0)
KNOWN_BUGS = ROOT / "tests" / "cli" / "known_bugs.tsv"


def _faults_curve(bench: Bench, run: Run, score: Score) -> Curve:
    blamed = {text: outcome.fault.name for outcome in score.found() for text in outcome.blamed}
    first: dict[str, int] = {}
    for index, text in enumerate(judged_inputs(bench.build, run.folder)):
        if text in blamed:
            first.setdefault(blamed[text], index)
    return [(moment.cpu_seconds, sum(index < moment.inputs for index in first.values()))
            for moment in run.history()]


def _curve_rows(panel: Panel) -> list[list[object]]:
    span = panel.curves["full"][-1][0]
    return [[panel.title, strategy,
             *(max((count for seconds, count in curve if seconds <= part * span), default=0)
               for part in TIME_SHARES), curve[-1][1], f"{curve[-1][0]:.1f}"]
            for strategy, curve in panel.curves.items()]


def progress(bench: Bench) -> str:
    causes, formats, faults, default_scores = [], [], [], {}
    for arch in bench.architectures:
        causes.append(Panel(f"{arch}: causes that blame", {
            strategy: [(moment.cpu_seconds, moment.causes) for moment in run.history()]
            for strategy, run in bench.rivals(arch).items()}))
        formats.append(Panel(f"{arch}: formats", {
            strategy: [(moment.cpu_seconds, moment.formats) for moment in run.history()]
            for strategy, run in bench.rivals(arch).items()}))
        runs = bench.rivals(arch, planted=True)
        scores = {strategy: score_run(bench.planted, run.folder) for strategy, run in runs.items()}
        default_scores[arch] = scores["full"]
        faults.append(Panel(f"{arch}: planted faults, of {len(scores['full'].outcomes)}", {
            strategy: _faults_curve(bench, run, scores[strategy])
            for strategy, run in runs.items()}))
    draw([causes, formats, faults], bench.folder / PLOT_NAME)
    title = "Causes, formats and planted faults against CPU time"
    return (f"## {title}\n\nA run records wall time, which with one job on an idle machine is CPU "
            f"time. Here it is scaled to the run's measured CPU time.\n\n"
            f"![{title}]({PLOT_NAME})\n\n"
            + table(["count", "strategy", *(f"at {part:.0%} of full's time"
                                            for part in TIME_SHARES), "at its end", "CPU-seconds"],
                    (row for panel in causes + formats + faults for row in _curve_rows(panel)))
            + "\n## Planted faults in a default run\n\n" + figures_table(default_scores))


def sweep_share(bench: Bench) -> str:
    rows = []
    for sweep in bench.sweeps:
        summary = bench.teasel.summary(sweep)
        arch = summary["arch"]
        swept = judged_inputs(bench.build, sweep)
        extent = f"{summary['generated']:,} inputs" + ("" if summary["complete"] else ", cut short")
        for decoder in (entry["name"] for entry in summary["decoders"]):
            truth = describe(bench.build, "formats", arch, decoder, swept)
            mnemonics = {mnemonic for mnemonic, _ in truth}
            for strategy in ("full", "paper"):
                inputs = judged_inputs(bench.build, bench.structured(arch, strategy).folder)
                reached = describe(bench.build, "formats", arch, decoder, inputs)
                missed = sorted(mnemonics - {mnemonic for mnemonic, _ in reached})
                rows.append([arch, extent, decoder, strategy,
                             share(len(truth & reached), len(truth)),
                             share(len(mnemonics) - len(missed), len(mnemonics)),
                             " ".join(missed[:8])])
    return "## Formats of a sweep that a run reaches\n\n" + (
        table(["architecture", "sweep", "decoder", "strategy", "formats", "mnemonics",
               "first mnemonics missed"], rows) if rows else "Not measured: give `--sweep`.\n")


def _known_bug_rows(bench: Bench) -> dict[str, list[dict[str, str]]]:
    """The table's other architectures are measured only when none of the usual is left out."""
    lines = [line for line in KNOWN_BUGS.read_text().splitlines() if not line.startswith("#")]
    takes_all = not bench.quick and set(bench.architectures) == set(ARCHITECTURES)
    rows: dict[str, list[dict[str, str]]] = {}
    for row in csv.DictReader(lines, delimiter="\t"):
        if takes_all or row["arch"] in bench.architectures:
            rows.setdefault(row["arch"], []).append(row)
    return rows


def known_bugs(bench: Bench) -> str:
    counts, misses = [], []
    for arch, rows in _known_bug_rows(bench).items():
        decoders = "capstone,gnu,llvm-14" + (",zydis" if arch.startswith("x86") else "")
        run = bench.run(arch, "known-bugs", "--decoders", decoders, *bench.limit())
        causes = {cause["id"] for cause in bench.teasel.records(run.folder, "causes")}
        records = bench.teasel.check(arch, (row["hex"] for row in rows), "--decoders", decoders)
        blamed = [(row, decoding) for row, record in zip(rows, records)
                  if (decoding := decoding_of(record, row["decoder"]))["verdict"] in BLAMES]
        missed = [[arch, row["hex"], row["decoder"], decoding["verdict"], decoding["cause"]]
                  for row, decoding in blamed if decoding["cause"] not in causes]
        counts.append((arch, len(rows), len(blamed) - len(missed), len(blamed)))
        misses += missed
    counts.append(("all", sum(row[1] for row in counts), sum(row[2] for row in counts),
                   sum(row[3] for row in counts)))
    return ("## Known bugs that a run finds by itself\n\n"
            + table(["architecture", "rows", "cause found, of those that `check` blames"],
                    ([arch, size, share(found, whole)] for arch, size, found, whole in counts))
            + ("\n" + table(["missed", "bytes", "decoder", "verdict", "cause"], misses)
               if misses else ""))
