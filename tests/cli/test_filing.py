"""Bug reports and regression tests, tried with each project's own tools."""

import json
import re
import subprocess
from pathlib import Path

import pytest
from conftest import assembler, export, refusal, teasel, tool
from reported import AWKWARD_TEXTS, cause_of, rewrite_causes, run_on, run_with_awkward_decoder


def shell(command):
    return subprocess.run(["bash", "-o", "pipefail", "-c", command], capture_output=True, text=True)


def reproduce(cause):
    """What the command of a cause's bug report prints, with white space squeezed."""
    report = export("run", "markdown", "--cause", cause["id"])
    result = shell(re.search(r"^```+sh\n(.*)\n", report, re.M)[1])
    return " ".join((result.stdout + result.stderr).split())


def lit_passes(test, llvm_mc):
    """Runs a test's RUN lines as lit does."""
    Path("test.txt").write_text(test)
    commands = re.findall(r"RUN:(.*)", test)
    assert commands
    return all(shell(command.replace("llvm-mc", llvm_mc).replace("%s", "test.txt")
                     .replace("FileCheck", tool("FileCheck-14"))).returncode == 0
               for command in commands)


def dump_test_passes(arch, path):
    """Runs a .d file as binutils' run_dump_test does."""
    header, body = path.read_text().split("#...\n")
    options = dict(re.findall(r"^#(\w+): *(.*)", header, re.M))
    dump = shell(f"{assembler(arch, 'GNU as')} {options['as']} {path.with_suffix('.s')} -o t.o && "
                 f"{tool('objdump')} {options['objdump']} t.o")
    assert dump.returncode == 0, dump.stderr
    label, *patterns = (line for line in body.splitlines() if not line.startswith("#"))
    lines = re.split(f"^{label}\n", dump.stdout, flags=re.M)[1].splitlines()
    return (all(re.fullmatch(pattern, line) for pattern, line in zip(patterns, lines))
            and (len(lines) == len(patterns) or body.endswith("#pass\n")))


@pytest.mark.parametrize("arch, decoder, program, hex_input", [
    ("x86_64", "capstone", "cstool", "663e97"),
    ("x86_64", "gnu", "objdump", "486690"),
    ("x86_64", "zydis", "ZydisInfo", "67d7"),
    ("aarch64", "gnu", "objdump", "10403025"),
    ("ppc64le", "capstone", "cstool", "0080001c"),
    ("ppc32", "llvm-14", "llvm-mc-14", "4377dc23"),
])
def test_a_reports_command_shows_the_fault(arch, decoder, program, hex_input):
    tool(program)
    causes = run_on(arch, dict.fromkeys([decoder, "gnu", "llvm"]), [hex_input])
    cause = next(cause for cause in causes if cause["decoder"] == decoder)
    assert cause["seen"] in reproduce(cause)
    assert f"- **Seen:** `{cause['seen']}`" in export("run", "markdown")


@pytest.mark.parametrize("arch, hex_input, witnesses", [
    ("ppc32", "4377dc23", ["llvm", "gnu"]),
    ("ppc32", "4377dc23", ["gnu", "capstone"]),  # nobody knows LLVM's spelling
    ("ppc64", "7c100120", ["llvm", "gnu"]),  # a crash
])
def test_a_lit_test_fails_on_llvm_14_and_passes_on_the_newest(arch, hex_input, witnesses):
    newest = assembler(arch, "llvm-mc")
    if newest.endswith("-14"):
        pytest.skip("no LLVM after 14 is installed")
    run_on(arch, ["llvm-14", *witnesses], [hex_input])
    test = export("run", "llvm-lit")
    assert not lit_passes(test, tool("llvm-mc-14"))
    assert lit_passes(test, newest)


def test_a_lit_test_can_ask_for_a_rejection():
    run_on("ppc64", ["llvm-14", "gnu"], ["a4000000"])
    test = export("run", "llvm-lit")
    assert not lit_passes(test, tool("llvm-mc-14"))
    assert lit_passes(test.replace("0xa4", "0x00"), tool("llvm-mc-14"))


@pytest.mark.parametrize("arch, hex_input, sound_bytes", [
    ("aarch64", "10403025", "0x1f, 0x20, 0x03, 0xd5"),  # a wrong text, and another instruction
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
    run_on("ppc64", ["capstone", "gnu", "llvm"], ["1c008000", "a4000000"])
    wrong, invalid = export("run", "cstest").split("\n  -\n")[1:]
    assert 'arch: "CS_ARCH_PPC"' in wrong
    assert 'options: ["CS_MODE_64", "CS_MODE_BIG_ENDIAN"]' in wrong
    assert 'asm_text: "mulli r0, r0, -32768"' in wrong
    assert "bytes: [ 0xa4, 0x00, 0x00, 0x00 ]" in invalid and "insns: []" in invalid


def test_what_cannot_be_tested_is_explained():
    causes = run_on("ppc64", ["gnu", "llvm"], ["40200000"])
    assert "which this run lacks" in refusal("export", "run", "--format", "cstest")
    disputed = cause_of(causes, "llvm", "disputed")["id"]
    assert "no test can" in refusal("export", "run", "--format", "llvm-lit", "--cause", disputed)
    for kind in "markdown", "llvm-lit", "gas":
        result = teasel("export", "run", "--format", kind)
        assert result.stdout == "" and "no cause blames" in result.stderr


@pytest.mark.parametrize("text", AWKWARD_TEXTS)
def test_a_decoders_text_stays_text(text):
    cause = run_with_awkward_decoder(text)
    assert "\x1b" not in teasel("show", "run", cause["id"]).stdout
    report = export("run", "markdown", "--cause", cause["id"])
    assert cause["seen"] in report
    prose = re.sub(r"\\.|(`+)(?!`).*?(?<!`)\1(?!`)", "", report, flags=re.S)
    assert not set(prose) & set("<`[|")
    assert text.split()[0] in reproduce(cause)
    test = export("run", "llvm-lit", "--cause", cause["id"])
    assert lit_passes(test, assembler("x86_64", "llvm-mc"))
    teasel("export", "run", "--format", "gas", "--cause", cause["id"], "--out", "tests")
    assert dump_test_passes("x86_64", Path(f"tests/teasel-{cause['id']}.d"))
    assert not Path("broken").exists()


def test_a_wrong_text_gives_lit_no_orders():
    cause = cause_of(run_on("ppc32", ["llvm-14", "gnu"], ["4377dc23"]), "llvm-14", "wrong-text")
    text = AWKWARD_TEXTS[4]
    rewrite_causes(lambda record: json.loads(json.dumps(record).replace(cause["seen"], text)))
    test = export("run", "llvm-lit")
    assert test.count("RUN:") == 1 and "END." not in test and "CHECK:" not in test
    Path("echo-text").write_text(f"echo '{text}'")
    assert not lit_passes(test, "sh echo-text")
    assert lit_passes(test, tool("llvm-mc-14"))
