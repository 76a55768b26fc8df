"""Measures Teasel's speed and reach, and writes the figures as Markdown."""

import argparse
import os
import platform
import re
import shutil
import sys
import tempfile
from pathlib import Path

from paper_figures import opcode_subsets, paper_tables
from program import ARCHITECTURES
from reach_figures import known_bugs, progress, sweep_share
from runs import Bench
from speed_figures import cores, cost, random_rate, stages
from tables import table

QUICK_INPUTS = 1500
SECTIONS = {"stages": stages, "cost": cost, "cores": cores, "random": random_rate,
            "tables": paper_tables, "subsets": opcode_subsets, "progress": progress,
            "sweep": sweep_share, "known": known_bugs}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="bench/run.sh", description=__doc__)
    parser.add_argument("build", type=Path, metavar="BUILD_DIR")
    parser.add_argument("--whole", action="store_true",
                        help="let every run finish, which takes hours (default: a quick trial)")
    parser.add_argument("--max-inputs", type=int, metavar="N",
                        help=f"limit `full` and `paper` (a quick trial's default: {QUICK_INPUTS})")
    parser.add_argument("--arch", action="append", choices=ARCHITECTURES,
                        help="repeatable (default: all three)")
    parser.add_argument("--only", action="append", choices=SECTIONS,
                        help="repeatable: make only these figures, and the runs that they need")
    parser.add_argument("--sweep", action="append", type=Path, default=[], metavar="DIR",
                        help="repeatable: a sweep's run, as the truth about an architecture")
    parser.add_argument("--out", type=Path, metavar="DIR",
                        help="where runs and figures go; runs that are there are reused "
                             "(default: BUILD_DIR/bench/latest, emptied first)")
    arguments = parser.parse_args()
    arguments.only = arguments.only or list(SECTIONS)
    if not (arguments.build / "teasel").exists():
        parser.error(f"{arguments.build} holds no teasel. Run make first.")
    if "progress" in arguments.only and not shutil.which("gnuplot"):
        parser.error("the plot needs gnuplot. Install Debian's gnuplot-nox.")
    return arguments


def heading(bench: Bench) -> str:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    limit = (f" `full` and `paper` stop at {bench.max_inputs:,} inputs, so these are not the "
             "figures of whole runs." if bench.max_inputs else "")
    return (f"# Benchmark\n\n{model[1] if model else platform.machine()}, {os.cpu_count()} cores, "
            f"load {os.getloadavg()[0]:.1f} at the start. CPU time counts every process.{limit}\n")


def runs_used(bench: Bench) -> str:
    return "## The runs\n\n" + table(
        ["folder", "ending", "judged", "seconds", "CPU-seconds"],
        ([name, run.summary["ending"], run.summary["inputs"], f"{run.summary['seconds']:.1f}",
          f"{run.summary['cpu_seconds']:.1f}"] for name, run in sorted(bench.used.items())))


def main() -> None:
    arguments = parse_arguments()
    build = arguments.build.resolve()
    folder = arguments.out or build / "bench" / "latest"
    if not arguments.out:
        shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch, (folder / "figures.md").open("w") as page:
        bench = Bench(build, folder, Path(scratch), arguments.arch or list(ARCHITECTURES),
                      arguments.sweep, not arguments.whole,
                      arguments.max_inputs or (None if arguments.whole else QUICK_INPUTS))
        for section in (heading, *(SECTIONS[name] for name in arguments.only), runs_used):
            text = section(bench)
            for out in (sys.stdout, page):
                print(text, file=out, flush=True)
    print(f"Wrote {page.name}", file=sys.stderr)


if __name__ == "__main__":
    main()
