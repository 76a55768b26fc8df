#!/usr/bin/env python3
"""Runs Teasel on a decoder with planted faults, and scores what it finds and how it groups."""

import argparse
import sys
import tempfile
from pathlib import Path

from planted_decoder import NAME, TABLE, PlantedDecoder, read_faults
from planted_score import Outcome, Score, false_causes, figures_table, score_run
from program import ARCHITECTURES, ROOT
from tables import table

RUN_OPTIONS = ("strategy", "max-inputs", "time", "seed", "jobs", "decoders")


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--teasel", type=Path, default=ROOT / "build" / "teasel")
    parser.add_argument("--arch", action="append", choices=ARCHITECTURES,
                        help="repeatable (default: all three)")
    parser.add_argument("--faults", default="all", help="all, none, or names parted by commas")
    parser.add_argument("--table", type=Path, default=TABLE, help="another table of faults")
    parser.add_argument("--out", type=Path,
                        help="keep the runs in OUT/ARCH; one that is there is scored, not repeated")
    parser.add_argument("--which", nargs="+", metavar="HEX",
                        help="only print the fault that each input triggers")
    parser.add_argument("--spelling", metavar="WORDS",
                        help="respell the decoder in these ways, and learn its dialect first")
    for option in RUN_OPTIONS:
        parser.add_argument(f"--{option}", dest=option, help="as for `teasel run`")
    arguments = parser.parse_args()
    names = {fault.name for fault in read_faults(arguments.table)}
    if arguments.faults not in ("all", "none") and not names >= set(arguments.faults.split(",")):
        parser.error(f"--faults takes all, none, or some of: {', '.join(sorted(names))}")
    if arguments.which and len(arguments.arch or ()) != 1:
        parser.error("--which needs one --arch")
    if vars(arguments)["decoders"] and NAME not in arguments.decoders.split(","):
        arguments.decoders += f",{NAME}"
    return arguments


def fault_row(outcome: Outcome) -> list[object]:
    others = ", ".join(f"{count} {why}" for why, count in outcome.others.most_common())
    return [outcome.fault.name, outcome.fault.kind, outcome.fault.spread, outcome.met,
            len(outcome.blamed), len(outcome.causes), others]


def cause_rows(score: Score) -> list[list[object]]:
    return [[outcome.fault.name, cause, count, score.causes[cause]["witness"],
             score.causes[cause]["title"],
             ", ".join(f"{findings} {name}" for name, findings in score.contents[cause].items()
                       if name != outcome.fault.name)]
            for outcome in score.outcomes for cause, count in outcome.causes.most_common()]


def print_faults(arch: str, score: Score) -> None:
    print(f"## {arch}\n")
    print(table(["fault", "kind", "spread", "inputs met", "blamed", "causes", "not counted"],
                map(fault_row, score.outcomes)))
    print(table(["fault", "cause", "findings", "witness", "title", "also holds"],
                cause_rows(score)), flush=True)


def learn(decoder: PlantedDecoder, arch: str, spelling: str | None, file: Path) -> list[str]:
    """Returns the options for a run."""
    if not spelling:
        return []
    file.parent.mkdir(parents=True, exist_ok=True)
    respelt = ["--decoder-option", f"{NAME}:spelling={spelling}"]
    syntax = ["--syntax", "att"] if arch == "x86_64" else []  # that of the faults' patterns
    decoder.teasel("learn", "--arch", arch, "--out", file, *decoder.options(), *respelt, *syntax)
    return [*respelt, "--decoder-option", f"{NAME}:dialect={file.resolve()}"]


def main() -> None:
    arguments = parse_arguments()
    options = [f"--{name}={value}" for name in RUN_OPTIONS if (value := vars(arguments)[name])]
    with tempfile.TemporaryDirectory() as scratch:
        decoder = PlantedDecoder(arguments.teasel, Path(scratch), arguments.table, arguments.faults)
        if arguments.which:
            for text, name in zip(arguments.which,
                                  decoder.triggered(arguments.arch[0], arguments.which)):
                print(text, name or "-")
            return
        scores = {}
        for arch in arguments.arch or ARCHITECTURES:
            folder = (arguments.out or Path(scratch)) / arch
            print(f"{'Reusing' if folder.exists() else 'Running'} {folder}", file=sys.stderr)
            if not folder.exists():
                dialect = learn(decoder, arch, arguments.spelling, folder.with_suffix(".ini"))
                decoder.teasel("run", "--arch", arch, "--out", folder, *decoder.options(), *dialect,
                               *options)
            scores[arch] = score_run(decoder, folder)
            print_faults(arch, scores[arch])
            if arguments.spelling:
                print(table(["false cause", "findings", "witness", "title"],
                            ([cause["id"], cause["count"], cause["witness"], cause["title"]]
                             for cause in false_causes(decoder, arch, scores[arch]))))
        print(f"## Figures\n\n{figures_table(scores)}", end="")


if __name__ == "__main__":
    main()
