"""Strategies, limits, and runs that are cut short."""

import os
import pty
import signal
import subprocess
from pathlib import Path

import pytest
from conftest import (PROGRAM, bulky, check, export, installation, json_lines, refusal, require,
                      summary, teasel, wait_until)
from processes import started

ENDLESS = ["--arch", "x86_64", "--strategy", "random"]


def run(folder, arch, strategy, *options, **keywords):
    teasel("run", "--out", folder, "--arch", arch, "--strategy", strategy, *options, **keywords)
    inputs = export(folder, "inputs").split()
    counts = summary(folder)
    assert counts["inputs"] == len(inputs) == len(set(inputs))
    return inputs, counts


def verdicts_of(decoder, folder):
    return {record["hex"]: decoding["verdict"]
            for record in json_lines(export(folder, "findings"))
            for decoding in record["decodings"] if decoding["decoder"] == decoder}


@pytest.mark.parametrize("arch, strategy, limit", [
    ("x86_64", "paper", 2500), ("aarch64", "random", 20000),
])
def test_jobs_change_no_result(arch, strategy, limit):
    options = ["--decoders", require("capstone", "gnu"), "--max-inputs", limit]
    one, one_counts = run("one", arch, strategy, *options, "--jobs", 1)
    two, two_counts = run("two", arch, strategy, *options, "--jobs", 2)
    assert one == two and len(one) >= 1000
    for kind in ("findings", "causes"):
        assert export("one", kind) == export("two", kind) != ""
    for key in ("generated", "formats", "findings", "differences", "unique_differences"):
        assert one_counts[key] == two_counts[key]


@bulky
def test_the_papers_method_ends_with_as_many_inputs_as_the_paper():
    inputs, counts = run("out", "ppc64", "paper", "--decoders", require("capstone", "gnu", "llvm"))
    assert counts["complete"] and len(inputs) >= 3629


def test_full_reaches_an_instruction_that_no_mutation_leads_to():
    _, counts = run("out", "aarch64", "full", "--decoders", require("capstone"),
                    "--mask", "x" * 24 + "1101x11x")
    texts = [answers["capstone"]["text"] for answers in
             check("aarch64", export("out", "inputs").split(), "--decoders", "capstone")]
    assert counts["complete"] and any(text.startswith("br ") for text in texts)


def test_full_reaches_an_instruction_that_fixes_a_neighbours_operands():
    Path("ccmn.hex").write_text("0de9513a")
    inputs, _ = run("out", "aarch64", "full", "--decoders", require("gnu"), "--corpus", "ccmn.hex",
                    "--mask", "x" * 24 + "00111010")
    assert "0d08003a" in inputs  # setf8


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_full_finds_a_fault_at_the_operands_edges_with_every_seed(seed):
    run("out", "ppc64", "full", "--decoders", require("gnu"), "--seed", seed,
        "--mask", "011111xx" + "x" * 13 + "1001010101x")
    assert "address register in load range" in export("out", "causes")


def test_the_seed_chooses_the_inputs():
    first, _ = run("first", "aarch64", "paper", "--max-inputs", 50, "--seed", 1)
    second, counts = run("second", "aarch64", "paper", "--max-inputs", 50, "--seed", 2)
    assert len(first) == len(second) == 50 and first != second
    assert (counts["seed"], counts["complete"]) == (2, False)


def test_random_counts_what_it_generates_and_judges_what_is_new():
    _, counts = run("out", "ppc64", "random", "--max-inputs", 5000)
    assert counts["generated"] == 5000
    assert 100 < counts["inputs"] == counts["formats"] < 2500


@pytest.mark.parametrize("strategy, options", [("paper", ["--max-inputs", 300]),
                                               ("random", ["--max-inputs", 2000])])
def test_a_mask_holds_for_every_input(strategy, options):
    inputs, _ = run("out", "ppc64", strategy, "--mask", "011111xx", *options)
    assert len(inputs) > 50
    assert {int(word[:2], 16) >> 2 for word in inputs} == {0b011111}


def test_a_small_sweep_judges_every_value():
    inputs, counts = run("out", "ppc64", "sweep", "--mask", "xxxxnn00" + "0" * 22 + "xx")
    assert inputs == [f"{top << 2:02x}0000{low:02x}" for top in range(64) for low in range(4)]
    assert (counts["generated"], counts["complete"]) == (256, True)


def test_a_sweep_completes_instructions_that_only_start_in_its_mask():
    inputs, _ = run("out", "x86_64", "sweep", "--mask", "1011x000")
    assert inputs == ["b000", "b800000000"]


def test_a_sweep_without_a_mask_can_be_limited():
    _, counts = run("out", "aarch64", "sweep", "--max-inputs", 5000)
    assert (counts["generated"], counts["complete"]) == (5000, False)
    assert 0 < counts["inputs"] < 5000


def test_a_mask_that_nothing_fits_ends_with_advice():
    result = teasel("run", "--arch", "aarch64", "--strategy", "paper", "--mask", "1" * 32,
                    "--decoders", require("capstone"))
    assert "byte order" in result.stderr
    assert summary("teasel-aarch64")["inputs"] == 0


def test_a_run_goes_on_after_a_real_crash():
    inputs, counts = run("out", "ppc64", "sweep", "--decoders", require("llvm-14", "gnu"),
                         "--mask", "01111100 0001000x 00000001 0010000x")
    assert len(inputs) == 4 and counts["complete"]
    assert verdicts_of("llvm-14", "out")["7c100120"] == "crash"


def test_a_run_goes_on_after_a_hang():
    require("gnu")
    program = installation(capstone=PROGRAM.parent / "tests" / "faulty-worker")
    inputs, counts = run("out", "aarch64", "sweep", "--decoders", "capstone,gnu", "--timeout", 1,
                         "--mask", "0xx11111 00100000 00000011 11010101", program=program)
    assert len(inputs) == 4 and counts["complete"]
    assert verdicts_of("capstone", "out") == {"3f2003d5": "hang", "5f2003d5": "crash"}


def test_time_ends_an_endless_run():
    _, counts = run("out", "x86_64", "random", "--time", 0.5)
    assert (counts["complete"], counts["ending"]) == (False, "time")


def has_stored_inputs(folder):
    result = teasel("export", folder, "--format", "summary", status=(0, 2))
    return result.returncode == 0 and json_lines(result.stdout)[0]["inputs"] > 0


@pytest.mark.parametrize("number, status, ending", [
    (signal.SIGINT, 0, "interrupted"),
    (signal.SIGTERM, 0, "interrupted"),
    (signal.SIGKILL, -signal.SIGKILL, "unfinished"),
])
def test_a_signal_leaves_a_readable_run_and_nothing_else(number, status, ending):
    with started("run", *ENDLESS, "--out", "out", "--jobs", 2, start_new_session=True,
                 stdout=None, stderr=None) as process:
        wait_until(lambda: process.poll() is not None or has_stored_inputs("out"))
        assert len(process.descendants()) > 1
        os.killpg(process.pid, number)  # as a terminal does
        assert process.wait(300) == status
    counts = summary("out")
    assert (counts["complete"], counts["ending"]) == (False, ending)
    assert len(export("out", "inputs").split()) == counts["inputs"] > 0
    findings = json_lines(export("out", "findings"))
    assert len(findings) == counts["findings"]
    assert not {"crash", "hang"} & {decoding["verdict"] for record in findings
                                    for decoding in record["decodings"]}


def test_a_run_is_never_overwritten():
    command = ["run", *ENDLESS, "--max-inputs", 10]
    teasel(*command)
    stored = Path("teasel-x86_64/run.sqlite")
    before = stored.read_bytes()
    assert "already holds a run" in refusal(*command, "--out", stored.parent)
    assert "never overwritten" in refusal("export", stored.parent, "--format", "inputs",
                                          "--out", stored)
    assert "teasel-x86_64-2" in teasel(*command).stdout
    assert stored.read_bytes() == before


def test_blame_leaves_witnesses_out_of_a_run():
    options = ["--decoders", require("llvm", "gnu"), "--mask", f"{0xa4000000:032b}"]
    run("both", "ppc64", "sweep", *options)
    _, counts = run("gnu", "ppc64", "sweep", *options, "--blame", "gnu")
    assert verdicts_of("llvm", "both") == {"a4000000": "accepts-invalid"}
    assert verdicts_of("llvm", "gnu") == {}
    assert counts["blaming_findings"] == 0


def test_a_sweep_shows_how_far_it_has_come():
    terminal, screen = pty.openpty()
    subprocess.run([PROGRAM, "run", "--arch", "ppc64", "--strategy", "sweep", "--time", "2",
                    "--out", "run"], stdout=subprocess.DEVNULL, stderr=screen, timeout=600,
                   env={**os.environ, "TERM": "xterm"}, check=True)
    os.close(screen)
    with open(terminal, "rb", buffering=0) as shown:
        assert b" 0% tried " in shown.read(4096)
