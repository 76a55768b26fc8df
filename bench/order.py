#!/usr/bin/env python3
"""Counts the inputs whose verdicts or causes change with the order of --decoders."""

import argparse
import json
import random
import sys
import tempfile
from pathlib import Path

from program import ROOT, Teasel
from tables import table

LONGEST_INPUT = 15

Rulings = dict[str, tuple[str, str | None]]


def choose_inputs(teasel: Teasel, arch: str, count: int, run: Path) -> list[str]:
    """At most half come from a default run, which reaches rare forms, and the rest are random."""
    teasel("run", "--arch", arch, "--max-inputs", count // 2, "--out", run)
    inputs = set(teasel("export", run, "--format", "inputs").split())
    size = min(max(map(len, inputs)) // 2, LONGEST_INPUT)
    draw = random.Random(1)
    while len(inputs) < count:
        inputs.add(draw.randbytes(size).hex())
    return sorted(inputs)


def rulings(teasel: Teasel, arch: str, inputs: list[str], order: list[str]) -> list[Rulings]:
    return [{each["decoder"]: (each["verdict"], each["cause"]) for each in record["decodings"]}
            for record in teasel.check(arch, inputs, "--decoders", ",".join(order))]


def measure(teasel: Teasel, arch: str, count: int) -> list[object]:
    with tempfile.TemporaryDirectory() as scratch:
        run = Path(scratch) / "run"
        inputs = choose_inputs(teasel, arch, count, run)
        names = [decoder["name"] for decoder in teasel.summary(run)["decoders"]]
    first = rulings(teasel, arch, inputs, names)
    changed: set[str] = set()
    for order in {tuple(reversed(names)), (*names[1:], names[0])}:
        others = rulings(teasel, arch, inputs, list(order))
        changed |= {text for text, one, other in zip(inputs, first, others, strict=True)
                    if one != other}
    findings = sum(any(cause for _, cause in record.values()) for record in first)
    row = [arch, len(first), findings, len(changed), " ".join(sorted(changed)[:5])]
    print(*row, file=sys.stderr)
    return row


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--teasel", type=Path, default=ROOT / "build" / "teasel")
    parser.add_argument("--arch", action="append", help="repeatable (default: all)")
    parser.add_argument("--inputs", type=int, default=100_000, metavar="N")
    arguments = parser.parse_args()
    teasel = Teasel(arguments.teasel)
    shipped = [entry["name"] for entry in json.loads(teasel("list", "--json"))["architectures"]]
    print(table(["architecture", "inputs", "with a finding", "changed", "for example"],
                [measure(teasel, arch, arguments.inputs) for arch in arguments.arch or shipped]))


if __name__ == "__main__":
    main()
