"""Each row of docs/bugs.md still shows its text, and still gets its verdict."""

import os
import re
from collections import defaultdict
from typing import NamedTuple

import pytest
from conftest import ROOT, check, json_lines, require, teasel

PAGE = (ROOT / "docs" / "bugs.md").read_text()
ROW = re.compile(r"^\| (\w+)(?:, ([\w ]+))? \| `(\w+)`([ †‡]*) \| ([a-z-]+) \| "
                 r"(?:`(.+?)`|nothing) \|", re.M)
SECTIONS = dict(re.findall(r"^## (\w+)\n(.*?)(?=^## |\Z)", PAGE, re.M | re.S))
SUMMARY = re.findall(r"^\| \[(\w+)\]\S* \| (.+) \| (\d+) \| (\d+) \|$", PAGE, re.M)
VERSIONS = {title: re.findall(r"\d+(?:\.\d+)+", versions) for title, versions, *_ in SUMMARY}

# What the words after a row's architecture stand for.
OPTIONS = {"": [], "Intel": ["--syntax", "intel"], "at 1": ["--address", "1"]}
# A verdict depends on the witnesses too. These are Debian 12's and Debian 13's.
WITNESSES = [{"capstone": "4.0.2", "gnu": "2.40", "zydis": "4.0.0"},
             {"capstone": "5.0.7", "gnu": "2.44", "zydis": "4.1.0"}]


class Row(NamedTuple):
    arch: str
    setting: str
    hex_bytes: str
    marks: str
    verdict: str
    text: str


def rows_of(text):
    return [Row(*fields) for fields in ROW.findall(text)]


def tables_of(title):
    """The rows of its bugs, and those of its lenient forms."""
    bugs, _, lenient = SECTIONS[title].partition("\n### Lenient forms")
    return rows_of(bugs), rows_of(lenient)


def version_here(name):
    """Of the decoder that --decoders takes the name for, or None."""
    listing, = json_lines(teasel("list", "--json").stdout)
    return next((decoder["version"] for decoder in listing["decoders"] if decoder["available"]
                 and name == decoder["adapter" if decoder["default"] else "name"]), None)


def check_rows(name, rows, *options):
    judged = []
    groups = defaultdict(list)
    for row in rows:
        groups[row.arch, row.setting].append(row)
    for (arch, setting), group in groups.items():
        results = check(arch, [row.hex_bytes for row in group], *OPTIONS[setting], *options)
        judged += [(row, decodings[name]) for row, decodings in zip(group, results, strict=True)]
    assert judged
    for row, decoding in judged:
        assert (decoding["text"] or "") == row.text, row.hex_bytes
    if {witness: version_here(witness) for witness in WITNESSES[0]} not in WITNESSES:
        pytest.skip("the texts hold, but the verdicts need the decoders of Debian 12 or 13")
    for row, decoding in judged:
        assert decoding["verdict"] == row.verdict or "†" in row.marks, row.hex_bytes


def require_version(name, version):
    require("capstone", "gnu", "llvm", "zydis")
    if version_here(name) != version:
        pytest.skip(f"the rows need {name} in version {version}")


def test_the_counts_are_those_of_the_tables():
    counts = {title: tuple(map(len, tables_of(title))) for title in SECTIONS}
    assert counts == {title: (int(bugs), int(lenient)) for title, _, bugs, lenient in SUMMARY}
    bugs, lenient = map(sum, zip(*counts.values()))
    assert f"| all | | {bugs} | {lenient} |" in PAGE
    # No row escapes the pattern.
    assert len(re.findall(r"^\|.*\| `[0-9a-f]+`[ †‡]* \|", PAGE, re.M)) == bugs + lenient


def test_the_inherited_rows_are_counted():
    bugs, lenient = (sum("‡" in row.marks for row in rows) for rows in tables_of("Capstone"))
    assert f"‡ marks the {bugs} bugs and {lenient} lenient forms" in SECTIONS["Capstone"]
    assert sum("‡" in row.marks for row in rows_of(PAGE)) == bugs + lenient


@pytest.mark.parametrize("title", SECTIONS)
def test_no_row_repeats_and_only_acceptances_are_lenient(title):
    bugs, lenient = tables_of(title)
    assert len({(row.arch, row.hex_bytes) for row in bugs + lenient}) == len(bugs + lenient)
    assert {row.verdict for row in lenient} <= {"accepts-invalid"}


def test_each_row_of_llvm_shows_its_bug():
    """Both Debians have this version, so CI allows no skip."""
    require_version("llvm", *VERSIONS["LLVM"])
    check_rows("llvm", rows_of(SECTIONS["LLVM"]))


def test_each_row_shows_its_bug_in_zydis():
    require_version("zydis", *VERSIONS["Zydis"])
    check_rows("zydis", rows_of(SECTIONS["Zydis"]))


def test_each_row_shows_its_bug_in_libopcodes():
    _, version = VERSIONS["libopcodes"]
    require_version("gnu", version)
    check_rows("gnu", [row for row in rows_of(SECTIONS["libopcodes"]) if "x86" not in row.arch])


def test_each_row_shows_its_bug_in_libopcodes_on_x86(tmp_path, monkeypatch):
    """No Debian has this version. CI takes it from conda-forge."""
    version, _ = VERSIONS["libopcodes"]
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    name = "gnu"
    if prefix := os.environ.get("TEASEL_BINUTILS_PREFIX"):
        name = "binutils"
        teasel("add", name, "--adapter", "gnu", "--prefix", prefix)
    require_version(name, version)
    check_rows(name, [row for row in rows_of(SECTIONS["libopcodes"]) if "x86" in row.arch],
               "--decoders", f"capstone,{name},llvm,zydis")
