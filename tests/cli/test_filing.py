"""Bug reports and regression tests, tried with each project's own tools."""

import re
from pathlib import Path

import pytest
from conftest import assembler, export, oldest_llvm, refusal, require, require_bug, teasel, tool
from reported import cause_of, dump_test_passes, lit_passes, reproduce, run_on, run_on_faulty


@pytest.mark.parametrize("arch, decoder, program, hex_input", [
    ("x86_64", "capstone", "cstool", "664850"),
    ("x86_64", "gnu", "objdump", "486690"),
    ("x86_64", "zydis", "ZydisInfo", "67d7"),
    ("aarch64", "gnu", "objdump", "18903ff8"),
    ("ppc64le", "capstone", "cstool", "2010004c"),
    ("ppc32", "llvm", "llvm-mc", "84000000"),
])
def test_a_reports_command_shows_the_fault(arch, decoder, program, hex_input):
    assembler(arch, program) if decoder == "llvm" else tool(program)
    causes = run_on(arch, dict.fromkeys([decoder, "gnu", "llvm"]), [hex_input])
    cause = next(cause for cause in causes if cause["decoder"] == decoder)
    assert cause["seen"] in reproduce(cause)
    assert f"- **Seen:** `{cause['seen']}`" in export("run", "markdown")


@pytest.mark.parametrize("arch, hex_input, up_to, witnesses", [
    ("ppc32", "4377dc23", "17", ["llvm", "gnu"]),
    ("ppc32", "4377dc23", "17", ["gnu", "capstone"]),  # nobody knows LLVM's spelling
    ("ppc64", "7c100120", "14", ["llvm", "gnu"]),  # a crash
])
def test_a_lit_test_fails_on_an_old_llvm_and_passes_on_a_new(arch, hex_input, up_to, witnesses):
    require("llvm-22")
    old = require_bug(oldest_llvm(), up_to)
    run_on(arch, [old, *witnesses], [hex_input])
    test = export("run", "llvm-lit")
    assert not lit_passes(test, tool(old.replace("llvm", "llvm-mc")))
    assert lit_passes(test, assembler(arch, "llvm-mc"))


def test_a_lit_test_can_ask_for_a_rejection():
    run_on("ppc64", ["llvm", "gnu"], ["a4000000"])
    test = export("run", "llvm-lit")
    assert not lit_passes(test, assembler("ppc64", "llvm-mc"))
    assert lit_passes(test.replace("0xa4", "0x00"), assembler("ppc64", "llvm-mc"))


@pytest.mark.parametrize("arch, hex_input, sound_bytes", [
    ("x86_64", "c50611c0", "0xc5, 0x02, 0x11, 0xc0"),  # a wrong text, and the right one
    ("aarch64", "18903ff8", "0xff, 0xff, 0xff, 0xff"),  # a false accept, and invalid bytes
    ("x86_64", "486690", "0x66, 0x66, 0x90"),  # a wrong length, and the right one
])
def test_a_gas_test_fails_only_on_the_fault(arch, hex_input, sound_bytes):
    run_on(arch, ["gnu", "llvm", "capstone"], [hex_input])
    teasel("export", "run", "--format", "gas", "--out", "tests")
    dump, = Path("tests").glob("*.d")
    assert f"#--- {dump.name}\n{dump.read_text()}" in export("run", "gas")
    assert not dump_test_passes(arch, dump)
    dump.with_suffix(".s").write_text(f".byte {sound_bytes}\n")
    assert dump_test_passes(arch, dump)


def test_a_cstest_case_has_the_mode_and_the_right_answer():
    run_on_faulty("ppc64", ["capstone", "gnu", "llvm"], ["1c008000", "a4000000"])
    wrong, invalid = export("run", "cstest").split("\n  -\n")[1:]
    assert 'arch: "CS_ARCH_PPC"' in wrong
    assert 'options: ["CS_MODE_64", "CS_MODE_BIG_ENDIAN"]' in wrong
    assert 'asm_text: "mulli r0, r0, -32768"' in wrong
    assert "bytes: [ 0xa4, 0x00, 0x00, 0x00 ]" in invalid and "insns: []" in invalid


def test_a_cstest_case_prefers_the_spelling_of_llvm():
    run_on("x86_64", ["capstone", "gnu", "llvm"], ["664850"])
    assert 'asm_text: "pushq %rax"' in export("run", "cstest")


def test_a_cstest_case_leaves_out_a_prefix_with_no_effect():
    run_on("x86_64", ["capstone", "gnu", "llvm", "zydis"], ["664850", "67d7"])
    texts = re.findall(r'asm_text: "(.*)"', export("run", "cstest"))
    assert "pushq %rax" in texts and "xlatb" not in texts


def test_a_new_llvm_is_given_no_feature_that_it_lacks():
    if assembler("aarch64", "llvm-mc").endswith("-14"):
        pytest.skip("no LLVM after 14 is installed")
    cause = cause_of(run_on("aarch64", ["llvm", "gnu"], ["63084038"]), "llvm", "rejects-valid")
    output = reproduce(cause)
    assert "instruction encoding" in output and "feature" not in output


def test_what_cannot_be_tested_is_explained():
    causes = run_on("ppc64", ["gnu", "llvm"], ["40200000"])
    assert "which this run lacks" in refusal("export", "run", "--format", "cstest")
    disputed = cause_of(causes, "llvm", "disputed")["id"]
    assert "no test can" in refusal("export", "run", "--format", "llvm-lit", "--cause", disputed)
    for kind in "markdown", "llvm-lit", "gas":
        result = teasel("export", "run", "--format", kind)
        assert result.stdout == "" and "no cause blames" in result.stderr


def test_a_marked_text_does_not_read_like_the_right_one():
    cause = cause_of(run_on("aarch64", ["llvm", "gnu"], ["63084038", "84084038"]), "llvm",
                     "rejects-valid")
    report = export("run", "markdown")
    assert f"- **Seen:** `{cause['seen']}` (marked unpredictable)" in report
    for text in report, teasel("show", "run", cause["id"]).stdout:
        assert re.search(r"llvm .* rejects-valid .*\] \(marked unpredictable\)\n", text)
        assert re.search(r"gnu .* correct .*\]\n", text)
        assert re.search(r"(ldtrb .*) \(marked unpredictable\)  \1\n", text)


def test_a_report_names_each_project_and_no_twin_of_the_accused():
    require("capstone")
    teasel("add", "mine", "--adapter", "capstone", "--prefix", "/usr")
    Path("inputs.hex").write_text("664850")
    teasel("run", "--arch", "x86_64", "--blame", "mine", "--strategy", "corpus", "--corpus",
           "inputs.hex", "--out", "run")
    rows = dict(re.findall(r"(?m)^(\w+) +(\w+) \d+\.\d", export("run", "markdown")))
    assert rows.items() >= {"mine": "Capstone", "gnu": "libopcodes", "llvm": "LLVM"}.items()
    assert "capstone" not in rows
