"""All architectures but x86-64, x86-32, AArch64 and PowerPC, with the real tools."""

import configparser
import random
import re
from pathlib import Path

import pytest

from conftest import (BLAMES, REJECTER, ROOT, bulky, check, export, json_lines, oldest_llvm,
                      require, require_bug, summary, teasel, tool)
from tables import installed, still_holds, table

DECODERS = {"riscv64": ["gnu"], "arm": ["capstone", "gnu"], "thumb": ["capstone", "gnu"],
            "s390x": ["capstone", "gnu"], "riscv32": ["gnu"], "mips32": ["capstone", "gnu"],
            "mips64el": ["capstone", "gnu"], "sparc64": ["capstone", "gnu"],
            "m68k": ["capstone", "gnu"], "x86_16": ["capstone", "gnu", "zydis"],
            "loongarch64": ["gnu"]}
# Their cases need what an older LLVM lacks.
WITH_NEWEST_LLVM = {"riscv32", "mips32", "mips64el", "sparc64", "m68k", "x86_16", "loongarch64"}
RULE_FILES = {"riscv64": ["common/riscv.ini"], "arm": ["common/aarch32.ini", "arm.ini"],
              "thumb": ["common/aarch32.ini", "thumb.ini"], "mips32": ["common/mips.ini"],
              "sparc64": ["sparc64.ini"], "m68k": ["m68k.ini"], "x86_16": ["x86_16.ini"],
              "loongarch64": ["loongarch64.ini"]}
# Each begins some state, and the next would read or assemble differently under it.
STATEFUL = {"riscv64": ["37150000", "03250500"], "mips32": ["1085fffe"], "sparc64": ["10800002"],
            "thumb": ["01bf", "8818", "e1bf", "fee7", "fdbf", "00f002e8"]}


def decoders_for(arch):
    if arch == "loongarch64":
        tool("loongarch64-linux-gnu-as")
    return require(*DECODERS[arch], "llvm" if arch in WITH_NEWEST_LLVM else oldest_llvm())


def judged(arch, inputs, *options):
    return check(arch, inputs, *options, "--decoders", decoders_for(arch))


def cases_of(arch):
    return [row for row in table("isa_cases.tsv")
            if row["arch"] == arch and still_holds(row["hex"], row["decoder"])]


@pytest.mark.parametrize("arch", DECODERS)
def test_cases_get_their_verdicts(arch):
    cases = cases_of(arch)
    assert cases
    for case, decodings in zip(cases, judged(arch, [case["hex"] for case in cases]), strict=True):
        names = decodings if case["decoder"] == "*" else [installed(case["decoder"])]
        assert {decodings[name]["verdict"] for name in names} == {case["verdict"]}, case


@pytest.mark.parametrize("arch", RULE_FILES)
def test_each_rule_decides_its_example(arch):
    description = configparser.ConfigParser(interpolation=None, strict=False)
    for name in RULE_FILES[arch]:
        description.read_string("[top]\n" + (ROOT / "isa" / name).read_text())
    rules = [section for section in description.values()
             if "why" in section and "example" in section
             and still_holds(section["example"], "*")]
    assert rules
    for rule in rules:
        context = ["--after", "08bf"] if "context" in rule else REJECTER
        [decodings] = judged(arch, [rule["example"]], *context)
        assert any(rule["why"] in one["reason"] for one in decodings.values()), rule.name


@pytest.mark.parametrize("arch", DECODERS)
def test_order_changes_no_answer(arch):
    draw = random.Random(1)
    inputs = STATEFUL.get(arch, []) * 20 + [draw.randbytes(6).hex() for _ in range(600)]
    shuffled = draw.sample(inputs, len(inputs))
    first = dict(zip(inputs, judged(arch, inputs)))
    for hex_bytes, decodings in zip(shuffled, judged(arch, shuffled), strict=True):
        assert decodings == first[hex_bytes], hex_bytes


def test_an_it_block_does_not_reach_the_next_input():
    for decodings in judged("thumb", ["01bf", "8818", "e1bf", "8818", "fdbf", "8818"])[1::2]:
        assert {(one["text"], one["verdict"]) for one in decodings.values()} == {
            ("adds r0, r1, r2", "correct")}


def test_an_older_decoder_is_not_blamed_for_newer_compressed_forms():
    sext_b, zext_w, lhu = "659e", "f19e", "bc84"
    for decodings in check("riscv64", [sext_b, zext_w, lhu], "--decoders",
                           require(oldest_llvm(), "llvm")):
        assert not {one["verdict"] for one in decodings.values()} & BLAMES


@pytest.mark.parametrize("arch, triple", [("riscv64", "riscv64-linux-gnu"),
                                          ("s390x", "s390x-linux-gnu"),
                                          ("thumb", "arm-linux-gnueabihf"),
                                          ("mips32", "mips-linux-gnu"),
                                          ("sparc64", "sparc64-linux-gnu")])
def test_compiled_code_gets_no_blame(arch, triple):
    library = Path("/usr", triple, "lib", "libresolv.so.2")
    if not library.exists():
        pytest.skip(f"{library} is not installed")
    teasel("run", "--arch", arch, "--strategy", "corpus", "--corpus", library, "--jobs", 1,
           "--decoders", decoders_for(arch), "--out", "run")
    assert summary("run")["inputs"] > 2000
    assert [one for record in json_lines(export("run", "findings"))
            for one in record["decodings"] if one["verdict"] in BLAMES] == []


def test_loongarch_needs_no_binutils():
    Path("mine.ini").write_text("include = loongarch64.ini\n[assembler gnu]\nprograms = absent\n")
    branch, unpredictable = check("mine.ini", ["80fcff43", "00046000"],
                                  "--decoders", require("llvm"))
    assert branch["llvm"]["reason"] == "it reassembles to the same bytes"
    assert unpredictable["llvm"]["verdict"] == "disputed"


@bulky
def test_m68k_tries_each_form_of_address_but_not_in_each_instruction():
    teasel("run", "--arch", "m68k", "--decoders", require("gnu"), "--jobs", 1, "--out", "run")
    assert summary("run")["complete"] and summary("run")["inputs"] < 30_000
    texts = [one["gnu"]["text"] or "-" for one in check("m68k", export("run", "inputs").split(),
                                                        "--decoders", "gnu")]
    assert len({text.split()[0] for text in texts}) > 950
    for form in (r"@\+", r"%zpc@", r"@\(\w+,%\w+:l:8\)@\(", r"\)@\(\w+,%"):
        assert any(re.search(form, text) for text in texts), form


def test_a_fault_of_a_shared_address_is_one_cause():
    require_bug("capstone", "6")
    as_source, as_destination = "c0f00280", "21800201"
    first, second = judged("m68k", [as_source, as_destination])
    assert first["capstone"]["verdict"] == "wrong-text"
    assert first["capstone"]["cause"] == second["capstone"]["cause"]
