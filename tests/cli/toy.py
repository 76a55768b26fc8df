"""A small PowerPC decoder for --external, which knows three instructions and can be given faults.

Usage: toy.py [FAULT...]
"""

import os
import shlex
import sys

NAMES = {7: "mulli", 8: "subfic", 12: "addic"}


def answer(line, faults):
    word = int(line[:8], 16)
    name = NAMES.get(word >> 26) if len(line) >= 8 else None
    if not name:
        return "invalid"
    target, source, value = word >> 21 & 31, word >> 16 & 31, word & 0xffff
    if value >> 15 and not ("unsigned" in faults and name == "mulli"):
        value -= 1 << 16
    if {"subfic": "swapped", "mulli": "swapped-too"}.get(name) in faults:
        target, source = source, target
    if "misnamed" in faults and name == "mulli":
        name = "addi"
    if "rejects" in faults and name == "addic" and source == 5:
        return "invalid"
    if "markup" in faults and name == "addic":
        return f"4\t{name} r{target},<\"r{source}\"]]>&,{value}"
    return f"4\t{name} r{target},r{source},{value}"


def options(*faults, name="toy", witnesses="gnu"):
    """Those that put this decoder under test."""
    command = shlex.join([sys.executable, "-S", os.path.abspath(__file__), *faults])
    return ["--arch", "ppc64", "--decoders", witnesses, "--external", f"{name}={command}",
            "--blame", name]


if __name__ == "__main__":
    rest = ""
    while chunk := os.read(0, 65536).decode():
        *lines, rest = (rest + chunk).split("\n")
        print("".join(answer(line, sys.argv[1:]) + "\n" for line in lines), end="", flush=True)
