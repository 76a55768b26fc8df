"""Builds that Debian 12 lacks. Each is tested if TEASEL_<NAME>_PREFIX says where it is."""

import os
from pathlib import Path

import pytest

from conftest import BLAMES, check, export, json_lines, require, summary, teasel

ADAPTERS = {"xed": "xed", "dyninst": "dyninst", "capstone5": "capstone", "capstone6": "capstone",
            "binutils": "gnu", "sleigh": "sleigh"}

# The verdicts are model-labelled, for XED v2026.07.15, Dyninst 13, Capstone 5.0, binutils 2.46
# and Ghidra 12.1.
CASES = [
    ("xed", "x86_64", "att", "wrong-text", "ca480c f20f79f2"),
    ("xed", "x86_64", "att", "correct",
     "f30f1efa f30fbcc1 af f348ab 0f116340 62f17c5958ee dceb d9429b db2e ff5348 3e795d 646f 9c "
     "c4e35948ed60 67000500000000 06"),
    ("xed", "x86_64", "intel", "correct", "ca480c 8d0418 db2e ff18 62f17c5958ee 0fae00"),
    ("xed", "x86_32", "att", "correct", "60 6660 9a112233445566 8b4510"),
    ("dyninst", "aarch64", None, "wrong-text", "a91c206e 614e40b8"),
    ("dyninst", "aarch64", None, "crash", "970730d5"),
    ("dyninst", "aarch64", None, "correct", "2000028b 77feffb4 790500b0 660444ca"),
    ("dyninst", "ppc64", None, "correct", "e8610008 38600240 7c6448ae 41920174 11663c84 "
     "7c0103a6 7c000378 10000604 101ffe0d e64008bf"),
    ("dyninst", "ppc64", None, "unsupported", "1000001e"),
    ("dyninst", "ppc64le", None, "correct", "080061e8"),
    ("dyninst", "ppc32", None, "correct", "80610008"),
    ("dyninst", "x86_64", "att", "correct", "4801d8 e8825bfdff 4c8985a8f9ffff 4983e1f0 c3 ffe0"),
    ("dyninst", "x86_64", "att", "wrong-text", "648b03 410f4fcc"),
    ("dyninst", "x86_32", "att", "correct", "60 8b45f0 e8825bfdff"),
    ("capstone5", "ppc64", None, "correct", "4c221a02 7c00011e f0011007 7c2400e6 7c00068c"),
    ("capstone5", "ppc64", None, "wrong-text", "7c800180 4c001020"),
    ("capstone5", "riscv64", None, "correct", "3385c500 0590 8103 e30eb5fe"),
    ("capstone5", "s390x", None, "correct", "e70100000012"),
    ("capstone5", "aarch64", None, "correct", "e0030032 6a2d1e6e"),
    ("binutils", "x86_64", "att", "correct", "4801d8 d50001d8 d5b16522 d50190"),
    ("binutils", "x86_64", "intel", "correct", "4801d8 d50001d8 d5b16522"),
    ("sleigh", "x86_64", None, "correct", "4801d8 488b0510000000 f00100 a4 d8c1 e8fb000000"),
    ("sleigh", "aarch64", None, "correct", "2000028b 00686038 77feffb4"),
    ("sleigh", "aarch64", None, "wrong-text", "0024407f e0b320f8"),
    ("sleigh", "arm", None, "correct", "020081e0 04009fe5 feffffeb"),
    ("sleigh", "thumb", None, "correct", "8818 0148 4042"),
    ("sleigh", "ppc64le", None, "correct", "080061e8 84140110"),
    ("sleigh", "riscv64", None, "correct", "3385c500 0590 e30eb5fe"),
]


@pytest.fixture
def added(tmp_path_factory, monkeypatch):
    """Adds the named builds, each once for all tests, and returns them for --decoders."""
    home = tmp_path_factory.getbasetemp() / "unpackaged"
    monkeypatch.setenv("XDG_DATA_HOME", str(home))

    def add(*names):
        for name in names:
            variable = f"TEASEL_{name.upper()}_PREFIX"
            if not os.environ.get(variable):
                pytest.skip(f"{variable} is not set")
            if not Path(home, "teasel/decoders", name).exists():
                teasel("add", name, "--adapter", ADAPTERS[name], "--prefix", os.environ[variable])
        return ",".join(names)
    return add


@pytest.mark.parametrize("decoder, arch, syntax, verdict, inputs", CASES)
def test_verdicts(added, decoder, arch, syntax, verdict, inputs):
    decoders = added(decoder) + "," + require("gnu", "llvm")
    options = ["--syntax", syntax] if syntax else []
    records = check(arch, inputs.split(), "--decoders", decoders, *options)
    verdicts = [record[decoder]["verdict"] for record in records]
    assert dict(zip(inputs.split(), verdicts)) == dict.fromkeys(inputs.split(), verdict)


def test_a_fault_of_one_mnemonic_has_one_cause_whatever_others_call_it(added):
    """Dyninst's mtspr is mtpurr, mthrmor and mtpcr to libopcodes."""
    decoders = added("dyninst") + "," + require("gnu", "llvm")
    records = check("ppc64", ["7c154ba6", "7c194ba6", "7c1253a6"], "--decoders", decoders)
    [cause] = {record["dyninst"]["cause"] for record in records}
    assert cause


def test_an_archive_of_libopcodes_tells_its_version(added):
    assert short_run("x86_64", "--blame", added("binutils"))["binutils"]["version"][:4] == "2.46"


def test_newer_marks_of_libopcodes_are_rejections(added):
    with_nf, with_predicate = "62ccd81481dec3e9f0b1", "62f3fc08c2c001"
    for record in check("x86_64", [with_nf, with_predicate], "--decoders", added("binutils")):
        assert record["binutils"]["text"] is None


def test_dyninst_refuses_intel_syntax(added):
    result = teasel("check", "--arch", "x86_64", "--syntax", "intel", "90",
                    "--decoders", added("dyninst"), status=2)
    assert "only AT&T" in result.stderr


def test_xed_takes_a_chip(added):
    options = ["--decoders", added("xed"), "--decoder-option"]
    assert check("x86_64", ["c5f877"], *options, "xed:chip=NEHALEM")[0]["xed"]["text"] is None
    assert "no such chip" in teasel("check", "--arch", "x86_64", *options, "xed:chip=Z80", "90",
                                    status=2).stderr


def short_run(arch, *options):
    teasel("run", "--arch", arch, "--max-inputs", 300, "--jobs", 1, "--out", "run", *options)
    return {decoder["name"]: decoder for decoder in summary("run")["decoders"]}


@pytest.mark.parametrize("arch", ["x86_64", "aarch64", "ppc64"])
def test_the_papers_decoders_run_together(added, arch):
    names = [require("gnu", "llvm", "capstone"), added("dyninst")]
    names += [added("xed"), require("zydis")] if arch == "x86_64" else []
    decoders = short_run(arch, "--decoders", ",".join(names))
    assert list(decoders) == ",".join(names).split(",")
    assert all(decoder["verdicts"]["correct"] > 0 for decoder in decoders.values())


def test_three_capstones_are_one_family(added):
    decoders = short_run("aarch64", "--decoders",
                         require("capstone") + "," + added("capstone5", "capstone6")).values()
    assert [decoder["version"][0] for decoder in decoders][1:] == ["5", "6"]
    assert len({decoder["family"] for decoder in decoders}) == 1


def test_two_commands_lead_to_findings_about_one_build(added):
    require("gnu", "llvm")
    short_run("x86_64", "--blame", added("capstone6"))
    mine = [decoding["verdict"] for record in json_lines(export("run", "findings"))
            for decoding in record["decodings"] if decoding["decoder"] == "capstone6"]
    assert BLAMES & set(mine) and "correct" not in mine


@pytest.mark.parametrize("name", ["capstone", "capstone5", "capstone6"])
def test_capstone_forgets_an_it_block(added, name):
    decoder = require(name) if name == "capstone" else added(name)
    before, _, after = check("thumb", ["8818", "08bf", "881800bf"], "--decoders", decoder)
    assert before[name]["text"] == after[name]["text"] == "adds r0, r1, r2"


def test_sleigh_forgets_an_address_and_a_context(added):
    options = ["--decoders", added("sleigh")]
    [inside] = check("thumb", ["8818"], *options, "--after", "08bf")
    texts = [record["sleigh"]["text"]
             for record in check("thumb", ["08bf", "8818", "881a"], *options)]
    assert "eq" in inside["sleigh"]["text"] and texts[1:] == ["adds r0,r1,r2", "subs r0,r1,r2"]


@pytest.mark.parametrize("name", ["capstone5", "capstone6", "xed", "sleigh"])
def test_each_gives_the_details_of_a_store(added, name):
    [record] = check("x86_64", ["480118"], "--decoders", f"{added(name)},{require('gnu')}",
                     "--details", "--execute")
    own = record[name]
    assert own["verdict"] == "correct" and {"rax", "rbx"} <= set(own["details"]["reads"])
    assert "w" in own["details"]["memory"][-1]["access"]
