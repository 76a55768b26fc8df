"""Verdicts that are easy to get wrong, and the reach of the ISA rules."""

import csv
import platform
import re
import subprocess
from pathlib import Path

import listed
import pytest
from conftest import BLAMES, REJECTER, ROOT, assembler, check, json_lines, require, teasel
from reported import run_on

LINES = Path(__file__).with_name("hard_cases.tsv").read_text().splitlines()
CASES = list(csv.DictReader((line for line in LINES if line[0] != "#"), delimiter="\t"))


@pytest.mark.parametrize("arch", sorted({case["arch"] for case in CASES}))
def test_cases_get_their_verdicts(arch):
    require("capstone", "gnu", "llvm", "zydis")
    cases = [case for case in CASES if case["arch"] == arch]
    wrong = []
    for case, decodings in zip(cases, check(arch, [case["hex"] for case in cases]), strict=True):
        for name in decodings if case["decoder"] == "*" else [case["decoder"]]:
            verdict, text = decodings[name]["verdict"], decodings[name]["text"] or "-"
            holds = case["verdict"] in (verdict, None if verdict in BLAMES else "spared")
            if case["text"] in ("", text) and not holds:
                wrong.append((case["hex"], name, verdict))
    assert wrong == []


def test_a_soft_failure_is_a_text():
    [decodings] = check("aarch64", ["f8e34f08"], "--decoders", require("llvm"), *REJECTER)
    assert decodings["llvm"]["text"] == "ldaxrb w24, [sp]"


def test_an_adapter_may_mark_an_instruction_as_unpredictable():
    """Both assemblers produce the first input, and the second has a should-be-one bit clear."""
    Path("mine.c").write_text('''
        #include <stdio.h>
        #include <teasel/decoder.h>
        const char *teasel_open(void) { return NULL; }
        const char *teasel_version(void) { return "1"; }
        size_t teasel_decode(const uint8_t *bytes, size_t size, char *text, size_t capacity) {
            snprintf(text, capacity, bytes[2] & 1 ? "ldxr x0, [x1]" : "ldxr x9, [x1]");
            teasel_mark_unpredictable();
            return size < 4 ? 0 : 4;
        }''')
    teasel("add", "mine", "--adapter", "mine.c")
    valid, odd = (record["mine"] for record in check(
        "aarch64", ["207c5fc8", "207c5ec8"], "--decoders", require("gnu", "llvm") + ",mine"))
    assert (valid["verdict"], odd["verdict"]) == ("rejects-valid", "disputed")
    assert "unpredictable" in valid["reason"] and "unpredictable" in odd["reason"]


@pytest.mark.parametrize("arch", ["x86_64", "x86_32"])
def test_the_processor_serves_both_modes(arch):
    """In 64-bit mode, the operand lies right after the instruction."""
    if platform.machine() != "x86_64":
        pytest.skip("it needs an x86-64 host")
    options = ["--decoders", require("gnu"), "--external", "picky=sed -u 's/^8b0d.*/6\\tmov 0"
               f"{'(%rip)' if arch == 'x86_64' else ''},%ecx/;t;s/.*/invalid/'", "--cpu"]
    [decodings] = check(arch, ["f28b0d000000009090"], *options)
    assert decodings["gnu"]["verdict"] == "correct"
    assert "this processor runs it" in decodings["picky"]["reason"]


def rule_reasons():
    """Those of the rules that cast doubt on an instruction."""
    files = "".join(path.read_text() for path in (ROOT / "isa").rglob("*.ini"))
    sections = re.findall(r"(?ms)^\[(?:invalid|ambiguous|variant|wrong) .*?(?=^\[|\Z)", files)
    return {why for section in sections for why in re.findall(r"^why = (.*)", section, re.M)}


def doubted(arch, path):
    """The instructions of a program to which such a rule applies."""
    result = teasel("check", "--arch", arch, "--json", "--file", path, "--decoders",
                    require("llvm"), *REJECTER, "--blame", "llvm", status=(0, 1))
    reasons = rule_reasons()
    decodings = [record["decodings"][0] for record in json_lines(result.stdout)]
    assert decodings
    return [one["text"] for one in decodings if one["reason"].split("; it is rej")[0] in reasons]


def is_thumb_data(text):
    """A stripped library does not mark its literal pools. No compiler's code draws a warning."""
    return subprocess.run([assembler("thumb", "GNU as"), "-march=armv8-a", "-o", "data.o"],
                          input=f".syntax unified; .thumb; {text}\n", text=True,
                          capture_output=True).stderr != ""


@pytest.mark.parametrize("arch, triple", [
    ("aarch64", "aarch64-linux-gnu"), ("ppc64le", "powerpc64le-linux-gnu"),
    ("riscv64", "riscv64-linux-gnu"), ("s390x", "s390x-linux-gnu"),
    ("thumb", "arm-linux-gnueabihf"), ("x86_64", "x86_64-linux-gnu"),
])
def test_no_rule_doubts_compiled_code(arch, triple):
    folder = Path("/usr/lib", triple) if arch == "x86_64" else Path("/usr", triple, "lib")
    if not (folder / "libresolv.so.2").exists():
        pytest.skip(f"{folder} has no libc")
    texts = doubted(arch, folder / "libresolv.so.2")
    assert [text for text in texts if arch != "thumb" or not is_thumb_data(text)] == []


EDGES = """bfi r0, r1, #3, #1; bfc r2, #31, #1; vpush {d31}; vpop {s31}; vldm r0, {d16-d31}
    stm r0!, {r0, r1}; ldm r0, {r0, r1}; vmovl.s32 q0, d0; vld4.8 {d28-d31}, [r0]
    vtbl.8 d0, {d30, d31}, d1; vmov s30, s31, r0, r1; ldr r0, [r0]; ldr pc, [sp], #4"""


@pytest.mark.parametrize("arch", ["arm", "thumb"])
def test_no_rule_doubts_valid_instructions_at_its_edge(arch):
    source = f".syntax unified; .{arch}; .type f, %function; f: {EDGES}\n.inst %s\n"
    unpredictable = "0xe5b00004" if arch == "arm" else "0xe9f00002"
    subprocess.run([assembler(arch, "GNU as"), "-march=armv8-a", "-mfpu=neon", "-o", "edges.o"],
                   input=source.replace("%s", unpredictable), text=True, check=True)
    [text] = doubted(arch, "edges.o")
    assert text.endswith("]!")


def test_an_isa_rule_that_excludes_a_text_is_its_cause():
    texts = {"d5c02800": "movaps (%rax),%xmm16", "d5c05326": "rcpps (%rsi),%xmm20"}
    cause, = run_on("x86_64", ["gnu"], texts, *listed.options("mine", texts), "--blame", "mine")
    assert cause["count"] == 2 and "reaches none past xmm15" in cause["title"]
