#!/usr/bin/env python3
"""Measures how fast instructions are run, and how many of LLVM's opcodes can be."""

import argparse
import json
import re
import resource
import tempfile
from pathlib import Path

from program import ROOT, Teasel, decoding_of, output_of
from tables import table

MOST_INPUTS = 50_000


def instructions_of(teasel: Teasel, arch: str) -> list[str]:
    """Those of a default run whose text LLVM gets right."""
    with tempfile.TemporaryDirectory() as scratch:
        run = Path(scratch) / "run"
        teasel("run", "--arch", arch, "--max-inputs", MOST_INPUTS, "--out", run)
        records = teasel.check(arch, teasel("export", run, "--format", "inputs").split())
    pairs = [(record["hex"], decoding_of(record, "llvm")) for record in records]
    return [code[:2 * own["length"]] for code, own in pairs
            if own["text"] and own["verdict"] == "correct"]


def opcodes_of(teasel: Teasel, arch: str, instructions: list[str]) -> list[str]:
    program, = (entry["path"] for entry in json.loads(teasel("list", "--json"))["assemblers"]
                if (entry["arch"], entry["name"]) == (arch, "llvm-mc"))
    listing = output_of(program, f"-triple={arch}", "-mattr=+all", "-disassemble", "-show-inst",
                        lines=(re.sub("(..)", r"0x\1 ", code) for code in instructions))
    return re.findall(r"<MCInst #\d+ (\w+)", listing)


def cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(teasel: Teasel, tool: Path, arch: str) -> list[object]:
    instructions = instructions_of(teasel, arch)
    started = cpu_seconds()
    outcomes = output_of(tool, arch, lines=instructions).split()
    rate = len(instructions) / (cpu_seconds() - started)
    row: list[object] = [arch, len(instructions), outcomes.count("ran"), round(rate)]
    # On x86, llvm-mc shows some prefixes as instructions of their own.
    if arch != "aarch64":
        return [*row, "", ""]
    opcodes = opcodes_of(teasel, arch, instructions)
    ran = {name for name, outcome in zip(opcodes, outcomes, strict=True) if outcome == "ran"}
    return [*row, len(set(opcodes)), len(ran)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=ROOT / "build")
    build = parser.parse_args().build
    output_of("cmake", "--build", build, "--target", "bench-execute")
    print(table(["architecture", "instructions", "ran", "a CPU-second", "opcodes", "ran"],
                [measure(Teasel(build / "teasel"), build / "bench" / "bench-execute", arch)
                 for arch in ("aarch64", "x86_64")]))


if __name__ == "__main__":
    main()
