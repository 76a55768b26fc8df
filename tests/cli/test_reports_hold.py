"""What a report claims, checked for every blaming cause of a small run as a maintainer would."""

import json
import os
import re
import shutil
import subprocess
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

import pytest
from conftest import PROGRAM, assembler, check, export, json_lines, summary, teasel, tool
from reported import dump_test_passes, shell

# More inputs make this a long check: TEASEL_REPORT_INPUTS=50000.
INPUTS = os.environ.get("TEASEL_REPORT_INPUTS", 2500)
ARCHITECTURES = ["x86_64", "x86_32", "aarch64", "ppc64", "thumb", "riscv64", "s390x"]
PREAMBLES = {"thumb": ".syntax unified\n.thumb\n"}


@dataclass
class Run:
    arch: str
    folder: Path
    causes: list


@pytest.fixture(scope="module", params=ARCHITECTURES)
def run(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp(request.param) / "run"
    teasel("run", "--arch", request.param, "--max-inputs", INPUTS, "--jobs", 1, "--out", folder)
    causes = [cause for cause in json_lines(export(folder, "causes")) if cause["class"]]
    if not causes:
        pytest.skip("these decoders have no bug within so few inputs")
    return Run(request.param, folder, causes)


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


def test_the_command_shows_the_fault(run, monkeypatch):
    monkeypatch.setenv("PATH", f"{PROGRAM.parent}:{os.environ['PATH']}")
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
            assert cause["title"].endswith(f" ({cause['contrast']})")
