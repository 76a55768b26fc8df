"""Grouping findings into causes, and the full strategy that finds them."""

from collections import Counter
from pathlib import Path

import pytest
from conftest import (BLAMES, bulky, check, export, json_lines, oldest_llvm, require, require_bug,
                      summary, teasel)

# Branches, where Capstone 4 has several bugs.
PPC_MASK = "0100xxxx x0xx00xx 0000xx00"


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    """Two seeds, and the first again with other jobs and the decoders in another order."""
    decoders = require("capstone", "gnu", "llvm")
    reverse = ",".join(reversed(decoders.split(",")))
    folder = tmp_path_factory.mktemp("causes")
    plans = ("a", 1, 1, decoders), ("b", 1, 2, decoders), ("c", 2, 2, reverse)
    for name, seed, jobs, order in plans:
        teasel("run", "--arch", "ppc64", "--mask", PPC_MASK, "--seed", seed, "--jobs", jobs,
               "--decoders", order, "--out", folder / name)
    return folder


def causes_of(folder):
    return json_lines(export(folder, "causes"))


def blaming_ids(folder):
    return {cause["id"] for cause in causes_of(folder) if cause["verdict"] in BLAMES}


def test_a_run_accounts_for_every_finding(runs):
    causes = causes_of(runs / "a")
    counted = Counter((decoding["cause"], decoding["decoder"], decoding["verdict"])
                      for record in json_lines(export(runs / "a", "findings"))
                      for decoding in record["decodings"] if decoding["verdict"] != "correct")
    assert counted == {(c["id"], c["decoder"], c["verdict"]): c["count"] for c in causes}
    assert summary(runs / "a")["causes"] == len(causes)
    assert [cause["rank"] for cause in causes] == list(range(1, len(causes) + 1))
    blames = [cause["verdict"] in BLAMES for cause in causes]
    assert blames == sorted(blames, reverse=True) and any(blames) and not all(blames)

    # Each witness and example has its cause's id in `check` too, and fits its pattern.
    for cause in causes:
        cause["inputs"] = [cause["witness"], *cause["examples"]]
    results = iter(check("ppc64", [each for cause in causes for each in cause["inputs"]]))
    for cause in causes:
        assert {next(results)[cause["decoder"]]["cause"] for _ in cause["inputs"]} == {cause["id"]}
        bits = f"{int(cause['witness'], 16):032b}"
        assert all(mark in (bit, "x") for mark, bit in zip(cause["pattern"] or "", bits))

    # Neither the jobs, nor the seed, nor the decoders' order changes a cause.
    for kind in "inputs", "findings", "causes":
        assert export(runs / "a", kind) == export(runs / "b", kind)
    first, other = blaming_ids(runs / "a"), blaming_ids(runs / "c")
    assert len(first & other) >= 0.9 * len(first)


@pytest.mark.parametrize("arch, decoder, alike, unlike", [
    ("x86_64", "gnu", ["f001c0", "f090", "66f0c3"], "8ec8"),
    ("x86_64", "capstone 4", ["66f250", "66f3050000", "66f201c0"], "674850"),
    ("x86_64", "zydis", ["db7c2440", "f710", "3e48ff00"], "48cb"),
    ("x86_64", "gnu", ["62f14d0858cb", "62f14d085ccb"], "62f17c092fcb"),
    ("x86_64", "capstone 4", ["f2640f5800", "f3260f5100", "f3670f5cc0"], "66f250"),
    ("x86_32", "capstone 4", ["f2640f5800", "f3260f5100", "f3670f5cc0"], "66f250"),
    ("x86_64", "capstone 4", ["67620104005c0400", "676201fd28110480", "676291fd38511480"],
     "0fb900"),
    ("x86_64", "zydis", ["d800", "f30fae20"], "c8000004"),
    ("x86_64", "zydis", ["d800", "f20f38f100", "c5795a00"], "c8000004"),
    ("x86_64", "zydis", ["674100040500000000", "67c4020101040500000000"], "67a4"),
    ("x86_64", "llvm", ["66f294", "66f20f4000", "66f2f0094000"], "6426d000"),
    ("x86_64", "gnu", ["6201872011c0", "62b11e2011fd"], "660f0f00a4"),
    ("arm", "gnu", ["80f06001", "80f06021", "c0f06001"], "5000a006"),
    ("x86_64", "gnu", ["c50611c0", "c50711c1"], "660f0f00a4"),
    ("x86_64", "capstone 4", ["62227d49a20400", "62427d4aa00420", "6222fd49a23c0c"], "0fb900"),
    ("x86_64", "capstone 4", ["62428500b80424", "62428500400400"], "62227d49a20400"),
    ("x86_64", "capstone 4", ["62427d58c800", "6262fd58cc042500000000"], "62428500400400"),
    ("x86_64", "capstone 4", ["62d10600c2408000", "62f1ff00c27be007", "62d15608c248d217"],
     "0fb900"),
    ("x86_64", "capstone 4", ["6201061058c000", "62f1fd785aff17"], "6762017c08100400"),
    ("x86_64", "capstone 4", ["6762017c08100400", "67629305381fbcfaefd4722f02"], "0fb900"),
    ("x86_64", "capstone 4", ["674851", "67480f5128", "f267480f7c3a"], "66f250"),
    ("x86_64", "capstone 4", ["62217f4c7a0400", "62417e4ce600"], "6241ff58e600"),
    ("x86_64", "capstone 4", ["62f2fe0828c8", "62f2fe4838c8"], "62428500400400"),
    ("x86_64", "capstone", ["6762620500ba042500000080", "6762610440c604250000008000"], "0fb900"),
    ("x86_64", "zydis", ["67a4", "4067d7", "674026d7"], "66c9"),
    ("x86_64", "zydis", ["6741d0042500000000", "674d032c250435a3c7"], "67a4"),
    ("x86_64", "zydis", ["674100040500000000", "67490f4d040500000000"], "67a4"),
    ("x86_64", "capstone 4", ["f30fc7f8", "660faef0", "f20f01ca"], "66c9"),
    ("x86_64", "capstone 4", ["448cc0", "4c8c0a"], "0fb900"),
    ("x86_64", "capstone 4", ["66260f78c00000", "66260f78d00000"], "0fb900"),
    ("x86_64", "capstone 4", ["0fb900", "f367410fb90c658ef980f6"], "66260f78c00000"),
    ("x86_64", "llvm", ["64260000", "64266762f28520be0425c85e9059"], "f090"),
    ("x86_64", "gnu", ["62017c002800", "62f17d00e7242500000000"], "62f14d0858cb"),
    ("x86_64", "gnu", ["f2660fd6c0", "66f20fd6c0"], "660f0f00a4"),
    ("x86_64", "llvm", ["3e3e3e3e3e3e3e3e3ed8040500000000", "262626262626262626262626260fb9c0",
                        "67676767629385003f84000000000001"], "f090"),
    ("ppc64", "capstone", ["4e801020", "4e840820"], "42800000"),
    ("ppc64", "capstone", ["b8000000", "b8210000"], "a4000000"),
    ("aarch64", "capstone 4", ["00e4805a", "e0e39f5a", "20e5891a"], "000020d5"),
    ("ppc64", "capstone 4", ["3860ffff", "2c038000", "1c64fff0"], "4c001020"),
    ("aarch64", "capstone 4", ["000030d5", "e1ff37d5"], "6a2d1e6e"),
    ("ppc64", "capstone", ["4c001020", "4c011020", "4c000820"], "a4000000"),
])
def test_one_bug_has_one_id(arch, decoder, alike, unlike):
    """A number after the decoder is the last version that is known to have both bugs."""
    decoder, _, version = decoder.partition(" ")
    require_bug(decoder, version) if version else require(decoder)
    *same, other = [record[decoder] for record in check(arch, [*alike, unlike])]
    assert {decoding["verdict"] for decoding in [*same, other]} <= BLAMES
    assert len({decoding["cause"] for decoding in same}) == 1
    assert other["cause"] != same[0]["cause"]


def test_a_correct_answer_has_no_cause():
    [decodings] = check("x86_64", ["90"])
    assert {decoding["cause"] for decoding in decodings.values()} == {None}


def test_full_finds_what_one_input_a_format_misses():
    """Capstone rejects ignored bits in dup, with the same format as the sound form."""
    require_bug("capstone", up_to="4")
    mask = "xxxxxxxx000011xx000xxxxx0x001110"
    teasel("run", "--arch", "aarch64", "--mask", mask, "--out", "run",
           "--decoders", require("capstone", "gnu", "llvm"))
    assert ("capstone", "rejects-valid") in {(c["decoder"], c["verdict"]) for c in causes_of("run")}
    for line in export("run", "inputs").split():
        assert all(mark in (bit, "x") for mark, bit in zip(mask, f"{int(line, 16):032b}"))


def test_full_judges_each_size_of_one_format():
    """Both are `je` with a target."""
    Path("seeds.txt").write_text("7400\n0f8400000000\n")
    teasel("run", "--arch", "x86_64", "--corpus", "seeds.txt", "--max-inputs", 8, "--out", "run")
    assert set(export("run", "inputs").split()) == {"0f8400000000", "7400"}


@bulky
def test_full_tries_prefix_runs_past_the_longest_instruction():
    teasel("run", "--arch", "x86_64", "--decoders", require("gnu", oldest_llvm(), "zydis"),
           "--max-inputs", 14000, "--out", "run")
    assert any(len(line) == 32 for line in export("run", "inputs").split())
