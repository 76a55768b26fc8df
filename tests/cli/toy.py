"""A small PowerPC decoder for --external, which knows three instructions and can be given faults.

Usage: toy.py [FAULT...]
"""

import collections
import itertools
import os
import random
import shlex
import sys
import time

NAMES = {7: "mulli", 8: "subfic", 12: "addic"}


ANSWERED = itertools.count(1)
ASKED = collections.Counter()


def misbehave(word, faults):
    """Odd words only, so that the architecture's known instruction is spared."""
    if "slow" in faults:
        time.sleep(0.001)
    if "crashes" in faults and word & 1:
        os.abort()
    if "hangs" in faults and word % 64 == 1:
        time.sleep(600)
    if "wears-out" in faults and next(ANSWERED) == 150:
        os.abort()


def answer(line, faults):
    word = int(line[:8], 16)
    misbehave(word, faults)
    name = NAMES.get(word >> 26) if len(line) >= 8 else None
    if "accepts" in faults and word >> 26 == 5:
        name = "mulli"
    if "learns" in faults and word >> 26 == 13:
        name = "addic."
    if not name or "silent" in faults or f"loses-{name}" in faults:
        return f"4\t.DATA {word:08X}h" if "foreign" in faults else "invalid"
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
    if "junk" in faults or "noise" in faults:
        # Junk stays, and noise goes once a word has been asked one to three times.
        dice = random.Random(word)
        ASKED[word] += 1
        if dice.random() < 0.03 and word >> 26 == 7:
            tail = "".join(dice.choices("abcxyz019 ,(", k=dice.randint(1, 6))).rstrip() or "q"
            if "junk" in faults or ASKED[word] <= dice.randint(1, 3):
                return f"4\t{name} r{target},r{source},{value}{tail}"
    if "foreign" in faults:
        name = {"mulli": "mulimm", "addic": "addc.i"}.get(name, name)
        sign = "-" if value < 0 else ""
        return f"4\t{name.upper()} #{sign}0{abs(value):X}h, GPR{source}, GPR{target}"
    if "respelt" in faults:
        return f"4\t{name} r{target}, r{source}, {value:#x}"
    return f"4\t{name} r{target},r{source},{value}"


def options(*faults, name="toy", witnesses="gnu", blame=None):
    """Those that put this decoder under test."""
    command = shlex.join([sys.executable, "-S", os.path.abspath(__file__), *faults])
    return ["--arch", "ppc64", "--decoders", witnesses, "--external", f"{name}={command}",
            "--blame", blame or name]


if __name__ == "__main__":
    rest = ""
    while chunk := os.read(0, 65536).decode():
        *lines, rest = (rest + chunk).split("\n")
        print("".join(answer(line, sys.argv[1:]) + "\n" for line in lines), end="", flush=True)
