"""Decoders that fail on many inputs, that fail only after others, or that are slow."""

from pathlib import Path

import pytest

import toy
from conftest import assembler, export, json_lines, require, summary, teasel

MASK = ["--mask", "000111xx"]


@pytest.fixture(autouse=True)
def needs_powerpc():
    require("gnu")
    assembler("ppc64", "GNU as")
    Path("empty.txt").write_text("")


@pytest.mark.parametrize("fault, verdict", [("crashes", "crash"), ("hangs", "hang")])
def test_many_failures_are_one_cause_and_end_the_run(fault, verdict):
    result = teasel("run", "--out", "run", "--baseline", "empty.txt", "--timeout", 0.5,
                    *toy.options(fault), status=1)
    assert f"toy {fault} on " in result.stderr and "so it is asked no more" in result.stderr
    [cause] = json_lines(export("run", "causes"))
    assert cause["verdict"] == verdict and "on a large share of inputs" in cause["title"]
    assert cause["count"] == len(json_lines(export("run", "findings"))) == 5
    assert summary("run")["ending"] == "broken" and summary("run")["health"]["toy"]["broken"]


def test_the_other_decoders_are_still_tested_beside_a_broken_one():
    teasel("run", "--out", "run", *MASK, *toy.options("crashes", blame="toy,gnu"))
    result = summary("run")
    assert result["ending"] == "finished" and result["decoders"][0]["verdicts"]["correct"] > 5
    assert [cause["verdict"] for cause in json_lines(export("run", "causes"))] == ["crash"]


def test_a_hang_that_exploring_meets_fails_a_run_that_ends_before_judging_it():
    teasel("run", "--out", "run", "--baseline", "empty.txt", "--timeout", 2, "--time", 10,
           *toy.options("hangs"), status=1)
    assert summary("run")["ending"] == "time"
    assert {cause["verdict"] for cause in json_lines(export("run", "causes"))} == {"hang"}


def test_a_crash_that_needs_earlier_inputs_is_counted_and_blames_no_input():
    Path("inputs.txt").write_text("\n".join(f"1c64{value:04x}" for value in range(200)))
    result = teasel("run", "--out", "run", "--strategy", "corpus", "--corpus", "inputs.txt",
                    *toy.options("wears-out"))
    assert summary("run")["health"]["toy"]["unrepeatable_crashes"] >= 2
    assert summary("run")["findings"] == 0
    for shown in result.stdout, teasel("show", "run").stdout:
        assert "that no input gives by itself" in shown


def test_a_slow_decoder_is_asked_only_what_is_judged():
    result = teasel("run", "--out", "run", *MASK, *toy.options("slow", "unsigned"))
    assert "toy is asked only what is judged" in result.stderr and summary("run")["slow"] == ["toy"]
    assert "as positive" in export("run", "causes")


def test_the_user_can_say_which_decoders_explore():
    options = [*MASK, *toy.options(), "--decoder-option"]
    teasel("run", "--out", "without", *options, "toy:explores=no")
    teasel("run", "--out", "with", *options, "toy:explores=yes")
    assert summary("without")["decodes"] < 0.7 * summary("with")["decodes"]
    assert "Give yes or no" in teasel("run", *options, "toy:explores=maybe", status=2).stderr


def test_a_merge_adds_up_the_crashes_of_its_shards():
    Path("inputs.txt").write_text("\n".join(f"1c64{value:04x}" for value in range(800)))
    for shard in 0, 1:
        teasel("run", "--out", f"part{shard}", "--strategy", "corpus", "--corpus", "inputs.txt",
               "--shard", f"{shard}/2", *toy.options("wears-out"))
    teasel("merge", "--out", "whole", "part0", "part1")
    first, second, whole = (summary(run)["health"]["toy"]["unrepeatable_crashes"]
                            for run in ("part0", "part1", "whole"))
    assert first and second and whole == first + second
