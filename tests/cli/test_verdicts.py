"""Verdicts on real decoders: known bugs, harmless differences, and compiled code."""

import platform
import re
from pathlib import Path

import listed
import pytest
from conftest import BLAMES, ROOT, assembler, check, json_lines, oldest_llvm, require, teasel
from reported import run_on
from tables import installed, still_holds, table

BENIGN = table("benign.tsv")
KNOWN_BUGS = table("known_bugs.tsv")


def labelled_decoders(arch):
    """The nearest to the versions with which the tables were labelled."""
    capstone = [] if arch == "riscv64" else ["capstone"]  # version 4 lacks RISC-V
    return require(*capstone, "gnu", oldest_llvm(), *(["zydis"] if arch.startswith("x86") else []))


def check_rows(rows, arch, *options):
    rows = [row for row in rows if row["arch"] == arch]
    assert rows
    return zip(rows, check(arch, [row["hex"] for row in rows], *options))


def blamed(decodings):
    return {name for name, decoding in decodings.items() if decoding["verdict"] in BLAMES}


def with_later_bug(decodings):
    """Capstone 5 shows an address that has only %eiz as (), which is no harmless difference."""
    return {"capstone"} if " ()" in (decodings.get("capstone", {}).get("text") or "") else set()


@pytest.mark.parametrize("newest", [False, True])
@pytest.mark.parametrize("arch", sorted({row["arch"] for row in BENIGN}))
def test_nobody_is_blamed_for_a_harmless_difference(arch, newest):
    options = [] if newest else ["--decoders", labelled_decoders(arch)]
    assert [(row["hex"], blamed(decodings)) for row, decodings in check_rows(BENIGN, arch, *options)
            if blamed(decodings) - with_later_bug(decodings)] == []


def assert_known_bugs(arch, available, *options):
    results = check_rows(KNOWN_BUGS, arch, "--decoders", labelled_decoders(arch), *options)
    for row, decodings in results:
        if not still_holds(row["hex"], row["decoder"]):
            continue
        verdict = decodings[installed(row["decoder"])]["verdict"]
        right = {"unsupported", "rejects-valid"} if row["kind"] == "missing" else {row["kind"]}
        assert verdict in right if row["needs"] in available else verdict != "correct", row
        culprits = {installed(other["decoder"]) for other in KNOWN_BUGS
                    if other["hex"] == row["hex"]}
        assert blamed(decodings) <= culprits, row


@pytest.mark.parametrize("arch", sorted({row["arch"] for row in KNOWN_BUGS}))
def test_known_bugs_get_their_verdicts(arch):
    assert_known_bugs(arch, {"nothing"})


def test_the_processor_settles_disputes():
    if platform.machine() != "x86_64" or "avx512f" not in Path("/proc/cpuinfo").read_text():
        pytest.skip("the rows need an x86-64 host with AVX-512")
    assert_known_bugs("x86_64", {"nothing", "--cpu"}, "--cpu")


def test_the_processor_refuses_only_where_it_runs_another_form():
    if platform.machine() != "x86_64":
        pytest.skip("it needs an x86-64 host")
    # A stray prefix on movaps, then on vmread, which no user process may run with or without it.
    decoders = require("llvm", "gnu")
    invalid, privileged = check("x86_64", ["f20f28c0", "f30f78c0"], "--decoders", decoders, "--cpu")
    assert invalid["llvm"]["verdict"] == "accepts-invalid"
    assert privileged["llvm"]["verdict"] == "disputed"


@pytest.mark.parametrize("syntax, hex_bytes, wrong", [
    ("intel", "66450f2f38", {"capstone"}),
    ("att", "66450f2f38", set()),
    ("att", "640f01fa", {"llvm-14", "zydis"}),
    ("att", "6762f18510c204250000008013", {"llvm-14"}),
    ("att", "62410400590420", {"capstone"}),
    ("intel", "db7c2440", set()),
    ("intel", "648b042528000000", set()),
    ("intel", "8b042510000000", set()),
    ("intel", "f3a5", set()),
    ("intel", "7405", set()),
    ("intel", "0004a500000000", set()),
    ("intel", "10040500000000", set()),
    ("intel", "a01000000000000000", set()),
    ("intel", "8c400290", set()),
    ("intel", "0fa090", set()),
])
def test_each_syntax_has_bugs_of_its_own(syntax, hex_bytes, wrong):
    if not still_holds(hex_bytes, "*"):
        pytest.skip("dated_cases.tsv has it for older decoders")
    [decodings] = check("x86_64", [hex_bytes], "--syntax", syntax,
                        "--decoders", labelled_decoders("x86_64"))
    assert blamed(decodings) == set(map(installed, wrong))


def test_a_broadcast_that_only_llvm_mc_assembles_is_respelt_for_it():
    require("llvm-22")  # LLVM 19 and its llvm-mc lack this form
    [decodings] = check("x86_64", ["624204105000"], "--syntax", "intel")
    assert blamed(decodings) == set()


@pytest.mark.parametrize("hex_bytes, innocent", [
    ("64640f01fc", "gnu"),  # a segment prefix twice
    ("2664670f01c8", "gnu"),  # monitor with a 32-bit address
    ("622186107bc1", "zydis"),  # %rcx before a rounding mode
    ("67625306084204250000000000", "llvm"),  # only a decoder that misreads it objects
])
def test_odd_but_right_texts_are_not_blamed(hex_bytes, innocent):
    [decodings] = check("x86_64", [hex_bytes], "--decoders", require("gnu", "llvm", "zydis"))
    assert innocent not in blamed(decodings)


def test_truncated_and_overlong_inputs_are_invalid():
    decoders = require("gnu", oldest_llvm(), "zydis")
    short, long = check("x86_64", ["b80102", "2e" * 15 + "90"], "--decoders", decoders)
    assert {decoding["verdict"] for decoding in short.values()} == {"correct"}
    assert long[oldest_llvm()]["verdict"] == "accepts-invalid"
    assert blamed(long) == {oldest_llvm()}


def test_compiled_code_blames_nobody():
    libc = Path("/usr/aarch64-linux-gnu/lib/libc.so.6")
    if not libc.exists():
        pytest.skip("libc6-arm64-cross is not installed")
    teasel("run", "--arch", "aarch64", "--strategy", "corpus", "--corpus", libc, "--out", "run")
    findings = json_lines(teasel("export", "run", "--format", "findings").stdout)
    verdicts = {decoding["verdict"] for record in findings for decoding in record["decodings"]}
    assert "unsupported" in verdicts
    assert not BLAMES & verdicts


def test_the_manuals_examples_get_their_verdicts():
    page = (ROOT / "docs" / "verdicts.md").read_text()
    examples = re.findall(r"^\| `([a-z-]+)` \|.*\| (\S+) on (\S+) `([0-9a-f]+)`", page, re.M)
    assert len(examples) >= 8
    for verdict, decoder, arch, hex_bytes in examples:
        if still_holds(hex_bytes, decoder):
            options = ["--details"] if verdict == "wrong-details" else []
            [decodings] = check(arch, [hex_bytes], "--decoders", labelled_decoders(arch), *options)
            assert decodings[installed(decoder)]["verdict"] == verdict, hex_bytes


def test_a_reader_that_would_take_more_bytes_accepts_a_truncated_instruction():
    cut, whole = (record["llvm-22"] for record in check(
        "x86_64", ["6252f9b94c72", "6252f9b94c7200"], "--decoders", require("gnu", "llvm-22")))
    assert (cut["verdict"], whole["verdict"]) == ("accepts-invalid", "correct")
    assert "ends before" in cut["reason"]


def test_one_familys_misreading_of_prefixes_does_not_convict_another():
    """With a REX byte amid the prefixes, libopcodes gives no text and LLVM a wrong one."""
    inputs = ["644026f30f38df040500000000", "6640f2670f38f004a500000000", "66654d26ff2c258651fa8a",
              "4066674d0ff7e6", "642640670fc204650000000000"]
    decoders = require("capstone", "gnu", "llvm", "zydis")
    for decodings in check("x86_64", inputs, "--decoders", decoders):
        assert decodings["zydis"]["verdict"] in ("correct", "disputed")


def test_an_older_decoder_may_read_a_new_prefetch_as_the_nop_that_it_was():
    [decodings] = check("x86_64", ["0f1820"], "--decoders", require("gnu", "zydis", "llvm"))
    assert not blamed(decodings) - {"llvm"} and decodings["gnu"]["text"]


def test_a_locked_address_needs_no_size_after_its_segment():
    [decodings] = check("x86_64", ["64f02000"], "--syntax", "intel", "--decoders", require("gnu"),
                        "--external", r"terse=sed -u 's/.*/4\tlock and fs:[rax],al/'")
    assert decodings["terse"]["verdict"] == "correct"


def verdicts_of_listed(arch, texts, inputs):
    results = check(arch, inputs, "--decoders", require("gnu", "llvm"),
                    *listed.options("mine", texts))
    return [decodings["mine"] for decodings in results]


def test_a_number_that_one_assembler_cuts_to_fit_is_wrong():
    assembler("mips32", "GNU as")
    wrong = {"9becffff": "lwr $t4,0xffff($ra)", "2be0ffff": "slti $zero,$ra,65535"}
    right = {"9becfffe": "lwr $t4,-2($ra)", "3c02ffff": "lui $v0,0xffff"}
    for texts, verdict in (wrong, "wrong-text"), (right, "correct"):
        assert {own["verdict"] for own in verdicts_of_listed("mips32", texts, texts)} == {verdict}


def test_to_read_a_macros_bytes_is_not_to_know_the_instruction():
    """GNU as makes a nop of this balign."""
    assembler("mips32", "GNU as")
    own, = verdicts_of_listed("mips32", {"00000000": "nop"}, ["7c000431"])
    assert own["verdict"] == "unsupported"


def test_to_misread_a_neighbour_is_not_to_know_the_instruction():
    """13100028 is bseti, and 33100028 bset."""
    own, = verdicts_of_listed("riscv32", {"13100028": "slli zero,zero,0"}, ["33100028"])
    assert own["verdict"] == "unsupported"


@pytest.mark.parametrize("arch, wrong", [
    ("riscv32", {"23102c80": "sh x2,2048(x24)", "23100080": "sh x0,2048(x0)"}),
    ("loongarch64", {"0303a028": "ld.w $r3,$r24,2048", "0000a028": "ld.w $r0,$r0,2048"}),
])
def test_a_registers_number_and_name_are_one_register(arch, wrong):
    causes = run_on(arch, ["llvm"], wrong, *listed.options("mine", wrong), "--blame", "mine")
    titles = [cause["title"] for cause in causes if cause["verdict"] in BLAMES]
    assert titles and not any("register" in title for title in titles), titles


def test_a_spelling_that_one_assembler_refuses_is_no_fault_of_sign():
    """llvm-mc takes no `-32768(%a0)`, and LLVM shows that displacement as 32768."""
    assembler("m68k", "GNU as")
    results = check("m68k", ["d0288000", "2d40fffc"], "--decoders",
                    require("gnu", "capstone", "llvm-22"))
    assert {one[name]["verdict"] for one in results for name in ("gnu", "capstone")} == {"correct"}
    assert results[1]["llvm-22"]["verdict"] == "wrong-text"
