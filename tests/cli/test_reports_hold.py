"""What a report claims, checked for every blaming cause of a small run as a maintainer would."""

import json
import os
import re
import shutil
import subprocess
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

import listed
import pytest
from conftest import (PROGRAM, ROOT, assembler, bulky, check, export, json_lines, require, summary,
                      teasel, tool)
from reported import dump_test_passes, reproduce, rewrite_causes, run_on, shell

# More inputs make this a long check: TEASEL_REPORT_INPUTS=50000.
INPUTS = os.environ.get("TEASEL_REPORT_INPUTS", 2500)
ARCHITECTURES = ["x86_64", "x86_32", "aarch64", "ppc64", "thumb", "riscv64", "s390x",
                 "mips32", "sparc64", "m68k", "x86_16"]
PREAMBLES = {"thumb": ".syntax unified\n.thumb\n", "x86_16": ".code16\n"}


@dataclass
class Run:
    arch: str
    folder: Path
    causes: list


# LLVM crashes on many SPARC words, and a sanitizer takes long over each report.
@pytest.fixture(scope="module", params=[
    pytest.param(arch, marks=[bulky] if arch == "sparc64" else []) for arch in ARCHITECTURES])
def run(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp(request.param) / "run"
    teasel("run", "--arch", request.param, "--max-inputs", INPUTS, "--jobs", 1, "--out", folder)
    causes = [cause for cause in json_lines(export(folder, "causes")) if cause["class"]]
    if not causes:
        pytest.skip("these decoders have no bug within so few inputs")
    return Run(request.param, folder, causes)


@pytest.fixture(autouse=True)
def teasel_in_path(monkeypatch):
    monkeypatch.setenv("PATH", f"{PROGRAM.parent}:{os.environ['PATH']}")


def placement(cause):
    return tuple(word for key, option in (("at", "--address"), ("after", "--after"))
                 if key in cause for word in (option, cause[key]))


def by_placement(causes):
    groups = defaultdict(list)
    for cause in causes:
        groups[placement(cause)].append(cause)
    return groups.items()


def answer_of(cause, decoder):
    return next(one for one in cause["record"]["decodings"] if one["decoder"] == decoder)


def assembled(run, name, text):
    options, = (one["options"] for one in summary(run.folder)["assemblers"] if one["name"] == name)
    options += ["-filetype=obj"] * (name == "llvm-mc")
    Path("t.s").write_text(f"{PREAMBLES.get(run.arch, '')}{text}\n")
    subprocess.run([assembler(run.arch, name), *options, "t.s", "-o", "t.o"], check=True)
    dump = subprocess.run([tool("readelf"), "-x", ".text", "t.o"], capture_output=True, text=True)
    assert "relocations" not in dump.stdout
    return "".join(re.findall(r"^  0x\w+ (.{35})", dump.stdout, re.M)).replace(" ", "")


def test_the_expected_text_assembles_as_printed_and_is_not_the_text_seen(run):
    for cause in run.causes:
        if cause["expected"] and cause["verdict"] != "wrong-length":
            assert cause["expected"] != cause["seen"]
        if cause["assembly"] and "after" not in cause:
            given = assembled(run, cause["assembly"]["assembler"], cause["expected"])
            assert given.startswith(cause["assembly"]["hex"]), cause["expected"]
        elif cause["expected"] and not cause["assembly"]:
            assert "no assembler here takes it" in teasel("show", run.folder, cause["id"]).stdout


def test_the_expected_text_means_the_witness(run):
    """Where it gives another encoding, a decoder that printed it would be right."""
    others = [cause for cause in run.causes if cause["assembly"] and not placement(cause)
              and not cause["witness"].startswith(cause["assembly"]["hex"])]
    for cause in others:
        right = answer_of(cause, cause["expected_from"])
        gives = re.search(r"reassembles to (\w+), another encoding", right["reason"])
        assert gives and gives[1] == cause["assembly"]["hex"], cause["witness"]


def squeezed(text):
    return re.sub(r"\s", "", text).lower()


def test_the_command_shows_the_fault(run):
    commands = re.findall(r"^```+sh\n(.*)\n", export(run.folder, "markdown"), re.M)
    assert len(commands) == len(run.causes)
    failures = []
    for cause, command in zip(run.causes, commands):
        result = shell(command)
        if result.returncode == 127:
            pytest.skip(f"a decoder's own tool is not installed: {result.stderr}")
        output = result.stdout + result.stderr
        if command.startswith("teasel"):
            shows = result.returncode == 1 and cause["verdict"] in output
        elif cause["verdict"] == "crash":
            shows = result.returncode != 0
        elif cause["seen"]:
            shows = squeezed(cause["seen"]) in squeezed(output)
        else:
            shows = re.search(r"(?i)invalid|undefined|bad|unknown|fail|\.(\w*byte|long|insn)|\?",
                              output)
        if not shows:
            failures.append((command, cause["seen"], output[-300:]))
    assert not failures, json.dumps(failures, indent=1)


def flips_that_end(cause):
    size = len(cause["witness"])
    return [f"{int(cause['witness'], 16) ^ 1 << 4 * size - 1 - bit:0{size}x}"
            for bit, mark in enumerate(cause["pattern"] or "") if mark != "x"]


def test_a_flip_of_any_bit_but_an_x_ends_the_cause(run):
    for options, causes in by_placement(run.causes):
        flips = [(cause, flip) for cause in causes for flip in flips_that_end(cause)]
        records = check(run.arch, [flip for _, flip in flips], *options) if flips else []
        assert not [(cause["witness"], flip) for (cause, flip), record in zip(flips, records)
                    if record[cause["decoder"]]["cause"] == cause["id"]]


def test_a_gas_test_passes_just_where_libopcodes_is_right(run):
    wrong = []
    for cause in run.causes:
        verdict = answer_of(cause, "gnu")["verdict"]
        if cause["decoder"] != "gnu" and verdict != "correct":
            continue
        shutil.rmtree("tests", ignore_errors=True)
        export(run.folder, "gas", "--cause", cause["id"], "--out", "tests")
        dump, = Path("tests").glob("*.d")
        if dump_test_passes(run.arch, dump) != (verdict == "correct"):
            wrong.append(dump.with_suffix(".s").read_text() + dump.read_text())
    assert not wrong, "\n".join(wrong)


def test_a_title_says_what_differs(run):
    for cause in run.causes:
        if cause["verdict"] in ("wrong-text", "wrong-length") and cause["expected"]:
            assert (f" ({cause.get('contrast')})" in cause["title"]
                    or re.search(r"shows `\S+` for `", cause["title"])), cause["title"]


@pytest.mark.parametrize("code, seen, right, contrast", [
    ("01d8", "add %ecx,%eax", "add %ebx,%eax", "`%ecx` for `%ebx`"),
    ("8b0448", "mov (%rax,%rcx,4),%eax", "mov (%rax,%rcx,2),%eax",
     "`(%rax,%rcx,4)` for `(%rax,%rcx,2)`"),
    ("83c010", "add $0x11, %eax", "add $0x10,%eax", "`$0x11` for `$0x10`"),
    ("83c010", "addl $17, %eax", "add $0x10,%eax", "`$17` for `$16`"),
    ("f00100", "add %eax,(%rax)", "lock add %eax,(%rax)", "no `lock`"),
    ("0fd7c0", "pmovmskb %mm0,%ecx", "pmovmskb %mm0,%eax", "`%ecx` for `%eax`"),
    ("eb10", "jmp 0x13", "jmp .+18", "`0x13` for `0x12`"),
])
def test_a_planted_fault_is_put_into_words(code, seen, right, contrast):
    cause, = run_on("x86_64", ["gnu", "llvm"], [code], *listed.options("mine", {code: seen}))
    assert (cause["expected"], cause["contrast"]) == (right, contrast)
    assert cause["assembly"]["hex"] == code and cause["assembly"]["respelt"] == (".+" in right)


def test_a_right_text_that_assembles_to_other_bytes_is_not_asked_for():
    cause, = run_on("x86_64", ["gnu"], ["d800"], *listed.options("mine", {"d800": "fmuls (%rax)"}),
                    *listed.options("a-xed", {"d800": "faddl (%rax), %st"}),
                    "--decoder-option", "a-xed:dialect=xed")
    assert answer_of(cause, "a-xed")["verdict"] == "correct"
    assert cause["expected"] == "fadds (%rax)"


def test_a_gas_test_passes_although_the_assembler_pads():
    cause, = run_on("s390x", ["gnu", "llvm"], ["1a12"],
                    *listed.options("mine", {"1a12": "sr %r1,%r2"}))
    export("run", "gas", "--cause", cause["id"], "--out", "tests")
    assert dump_test_passes("s390x", next(Path("tests").glob("*.d")))


def test_an_own_adapters_command_has_the_runs_references():
    source = (ROOT / "examples/adapter.c").read_text()
    Path("tiny.c").write_text(source.replace('"syscall"', '"sysenter"'))
    teasel("add", "tiny", "--adapter", "tiny.c")
    Path("inputs.hex").write_text("0f05")
    teasel("run", "--arch", "x86_64", "--decoders", "tiny," + require("gnu"), "--out", "run",
           "--syntax", "intel",
           *listed.options("other", {"0f05": "syscall"}), "--strategy", "corpus",
           "--corpus", "inputs.hex")
    cause, = json_lines(export("run", "causes"))
    output = reproduce(cause)
    assert "wrong-text" in output and cause["id"] in output and "other" in output
    report = export("run", "markdown")
    assert "**Version:** tiny 1.0\n" in report and re.search(r"\nother +other +correct", report)


def test_the_further_inputs_of_a_report_are_not_just_the_first():
    texts = {f"b0{value:02x}": f"mov ${value},%cl" for value in range(128)}
    cause, = run_on("x86_64", ["gnu", "llvm"], texts, *listed.options("mine", texts))
    samples = re.findall(r"(?m)^(b0..) +mov", export("run", "markdown"))
    assert cause["count"] == 128 and len(set(samples)) == 4 and max(samples) > "b020"


@pytest.mark.parametrize("arch, modes, command", [
    ("ppc64", "qpx,64", "cstool ppc64beqpx "),
    ("thumb", "thumb", "cstool thumb "),
    ("thumb", "thumb,mclass,v8", "teasel check "),  # cstool 4 has no such mode
])
def test_capstones_command_has_the_runs_modes(arch, modes, command):
    code = {"ppc64": "38600001", "thumb": "8818"}[arch]
    run_on(arch, ["capstone", "gnu"], [code], *listed.options("mine", {code: "nop"}),
           "--decoder-option", f"capstone:modes={modes}")
    rewrite_causes(lambda cause: {**cause, "decoder": "capstone"})
    version = summary("run")["decoders"][0]["version"]
    is_book_e = arch == "ppc64" and int(version.partition(".")[0]) >= 6
    assert f"\n{'teasel check ' if is_book_e else command}" in export("run", "markdown")
