"""Each row of docs/bugs.md still shows its text, and still gets its verdict."""

import re
from collections import defaultdict

import pytest
from conftest import ROOT, check, inventory, require

PAGE = (ROOT / "docs" / "bugs.md").read_text()
ROW = re.compile(r"^\| (\w+)(, Intel)? \| `(\w+)`( †)? \| ([a-z-]+) \| (?:`(.+?)`|nothing) \|",
                 re.M)
SECTIONS = dict(re.findall(r"^## (\w+)\n(.*?)(?=^## |\Z)", PAGE, re.M | re.S))
SUMMARY = {title: (version, int(count)) for title, version, count
           in re.findall(r"^\| \[(\w+)\]\S* \| (\S+).*\| (\d+) \|$", PAGE, re.M)}
PACKAGED = {"LLVM": "llvm", "libopcodes": "gnu", "Zydis": "zydis"}


def test_the_counts_are_those_of_the_tables():
    counts = {title: len(ROW.findall(section)) for title, section in SECTIONS.items()}
    assert counts == {title: count for title, (_, count) in SUMMARY.items()}
    assert f"| all | | {sum(counts.values())} |" in PAGE


@pytest.mark.parametrize("title", PACKAGED)
def test_each_row_shows_its_bug(title):
    require("capstone", "gnu", "llvm", "zydis")
    # A verdict depends on the witnesses' versions too.
    for other, name in PACKAGED.items():
        version, _ = SUMMARY[other]
        if version not in {decoder["version"] for decoder in inventory()["decoders"]
                           if decoder["adapter"] == name and decoder["default"]}:
            pytest.skip(f"the default {name} is not version {version}")
    name = PACKAGED[title]
    groups = defaultdict(list)
    for arch, intel, *row in ROW.findall(SECTIONS[title]):
        groups[arch, intel].append(row)
    for (arch, intel), rows in groups.items():
        results = check(arch, [row[0] for row in rows], *(["--syntax", "intel"] if intel else []))
        for (hex_bytes, needs_more, verdict, text), decodings in zip(rows, results, strict=True):
            assert (decodings[name]["text"] or "") == text, hex_bytes
            assert (decodings[name]["verdict"] == verdict) != bool(needs_more), hex_bytes
