"""Each folder of src/ uses only those below it, and no two files need each other.

A .c and its .h are one file. A file needs what it includes, and what defines a symbol that it uses.
"""

import json
import re
import subprocess
from collections import defaultdict
from pathlib import Path

import pytest

from conftest import PROGRAM, ROOT, tool

SOURCE = ROOT / "src"

# From the top. Folders on one line do not use each other.
LAYERS = """
    cli
    learn
    run gate cluster
    report
    store
    cause
    evidence
    verdict details
    explore input execute
    oracle
    decode
    text
    isa builds worker
    base
"""
DEPTHS = {folder: depth for depth, line in enumerate(LAYERS.splitlines())
          for folder in line.split()}


def name_of(path):
    return str(path.resolve().relative_to(SOURCE).with_suffix(""))


def included_files():
    for path in SOURCE.rglob("*.[ch]"):
        for header in re.findall(r'^#include "(.*)"', path.read_text(), re.M):
            for folder in SOURCE, path.parent:
                if (folder / header).exists():
                    yield name_of(path), name_of(folder / header)


def object_files():
    listing = PROGRAM.parent / "compile_commands.json"
    if not listing.exists():
        pytest.skip("the program is not in a build tree, so its object files are unknown")
    for entry in json.loads(listing.read_text()):
        if SOURCE in Path(entry["file"]).resolve().parents:
            output = re.search(r" -o (\S+)", entry["command"])[1]
            yield name_of(Path(entry["file"])), Path(entry["directory"], output)


def linked_files():
    users, definers = defaultdict(set), defaultdict(set)
    for name, path in object_files():
        symbols = subprocess.run([tool("nm"), "--extern-only", "--portability", path], check=True,
                                 capture_output=True, text=True).stdout
        for symbol, kind, *_ in map(str.split, symbols.splitlines()):
            (users if kind in "Uw" else definers)[symbol].add(name)
    # Each worker is a program of its own, and so defines the adapter's functions for itself.
    return {(user, definer) for symbol in users for user in users[symbol]
            for definer in definers[symbol] if not symbol.startswith("teasel_")}


@pytest.fixture(scope="module")
def needs():
    pairs = {*included_files(), *linked_files()}
    assert ("cli/main", "base/error") in pairs
    return {(user, used) for user, used in pairs if user != used}


def folder_of(name):
    return name.partition("/")[0]


def groups_that_need_each_other(pairs):
    reach = defaultdict(set)
    for user, used in pairs:
        reach[user].add(used)
    for middle in list(reach):
        for reached in reach.values():
            if middle in reached:
                reached |= reach[middle]
    return sorted({tuple(sorted(other for other in reached if name in reach.get(other, ())))
                   for name, reached in reach.items() if name in reached})


def test_a_folder_uses_only_those_below_it(needs):
    assert {path.name for path in SOURCE.iterdir()} <= set(DEPTHS)
    upward = [f"{user} needs {used}" for user, used in sorted(needs)
              if folder_of(user) != folder_of(used)
              and DEPTHS[folder_of(used)] <= DEPTHS[folder_of(user)]]
    assert not upward, "\n".join(upward)


def test_no_two_files_need_each_other(needs):
    groups = groups_that_need_each_other(needs)
    assert not groups, "\n".join(map(" ".join, groups))


def test_a_long_cycle_is_seen():
    assert groups_that_need_each_other(["ab", "bc", "ca", "cd", "ea"]) == [("a", "b", "c")]
