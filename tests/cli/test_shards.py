"""--shard and merge, and what submit refuses. on_slurm.py has the rest of submit."""

import signal
import sqlite3
import subprocess
from pathlib import Path

import pytest

from conftest import (PROGRAM, assembler, export, json_lines, refusal, require, summary, teasel,
                      wait_until)

SMALL = ["--arch", "ppc64", "--strategy", "sweep", "--mask", "x0x111xx000x0000x000000000000000"]


def run(out, *options):
    teasel("run", "--out", out, "--jobs", 1, "--decoders", require("gnu", "capstone"), *options)
    return out


def shards(*options):
    return [run(f"part-{i}", *options, "--shard", f"{i}/3") for i in range(3)]


def counts(folder):
    return {key: value for key, value in summary(folder).items()
            if key not in ("seconds", "cpu_seconds", "decodes", "shards", "arguments",
                           "stamps")}


def assert_merges_into_whole(*options):
    teasel("merge", "--out", "merged", *reversed(shards(*options)))
    run("whole", *options)
    assert counts("merged") == counts("whole") and counts("whole")["causes"]
    for kind in ("inputs", "findings"):
        assert export("merged", kind) == export("whole", kind)
    merged, whole = (json_lines(export(folder, "causes")) for folder in ("merged", "whole"))
    for key in ("id", "title", "count", "examples"):
        assert [cause[key] for cause in merged] == [cause[key] for cause in whole]
    assert all("record" in cause for cause in merged)
    assert Path("merged/report.html").exists()


@pytest.mark.parametrize("options", [
    SMALL,
    ["--arch", "x86_64", "--strategy", "sweep", "--mask", "01100110 00111110 1001xxxx xx000000"],
])
def test_the_shards_of_a_small_sweep_merge_into_the_very_same_causes(options):
    assert_merges_into_whole(*options)
    assert export("merged", "causes") == export("whole", "causes")


@pytest.mark.parametrize("options", [
    ["--arch", "ppc64le", "--strategy", "sweep", "--mask", "xxxxxxxx 1xxxxxxx xxxxxxxx 010000xx"],
    ["--arch", "ppc64", "--strategy", "random", "--mask", "0100110x"],
])
def test_a_merge_drops_the_formats_that_shards_repeat(options):
    assert_merges_into_whole(*options, "--max-inputs", 10001)
    assert sum(summary(f"part-{i}")["inputs"] for i in range(3)) > summary("merged")["inputs"]


def test_a_corpus_keeps_its_places_in_more_shards_than_inputs():
    Path("listing.txt").write_text("0000000000000010 <start>:\n  10:\t4c 00 04 20 \tbcctr\n"
                                   "  14:\t60 00 00 00 \tnop\n")
    assert_merges_into_whole("--arch", "ppc64", "--strategy", "corpus", "--corpus", "listing.txt")
    assert json_lines(export("merged", "findings"))[0]["symbol"] == "start"


@pytest.mark.parametrize("options, message", [
    (["--shard", "0/2"], "full cannot be split"),
    (["--shard", "0/2", "--strategy", "paper"], "paper cannot be split"),
    *((["--shard", text], "Write I/N") for text in ("2/2", "0/0", "1", "-1/2", "a/b", "0/2/3")),
])
def test_a_bad_shard_is_refused(options, message):
    assert message in refusal("run", "--arch", "ppc64", *options)


def test_merge_names_the_shard_that_is_amiss():
    first, second, third = shards(*SMALL)

    def refused(*folders):
        message = refusal("merge", "--out", "merged", *folders)
        assert not Path("merged").exists()
        return message

    assert "missing: 1/3" in refused(first, third)
    assert "1/3 is repeated: in part-1 and in part-1" in refused(first, second, second, third)
    assert "whole is a whole run" in refused(first, run("whole", *SMALL))
    assert "half is one of 2" in refused(first, run("half", *SMALL, "--shard", "1/2"))
    for name, option, difference in [("seeded", "--seed=2", "seed: 1 against 2"),
                                     ("blamed", "--blame=gnu", "under_test of capstone")]:
        message = refused(first, run(name, *SMALL, "--shard", "1/3", option), third)
        assert f"part-0 and {name}" in message and difference in message
    assert "already holds a run" in refusal("merge", "--out", first, first, second, third)
    with sqlite3.connect("part-1/run.sqlite") as database:
        database.execute("UPDATE batches SET trail = NULL")
    assert "part-1/run.sqlite is damaged" in refusal("merge", "--out", "m", first, second, third)


def test_a_sweep_that_stopped_early_is_unfinished_but_random_inputs_are_not():
    options = ["--arch", "ppc64", "--shard", "0/1", "--time", 0.1, "--mask", "000111xx" + "x" * 32]
    run("sweep", *options, "--strategy", "sweep")
    assert "0/1 in sweep is unfinished" in refusal("merge", "--out", "merged", "sweep")
    teasel("merge", "--out", "merged", run("random", *options, "--strategy", "random"))
    assert summary("merged")["ending"] == "time"


def test_an_interrupted_run_passes_neither_a_merge_nor_a_baseline():
    Path("known.txt").write_text("")
    with subprocess.Popen([PROGRAM, "run", "--arch", "ppc64", "--decoders", require("gnu"),
                           "--strategy", "random", "--mask", "000111xx", "--shard", "0/1", "--jobs",
                           "1", "--baseline", "known.txt", "--out", "part"]) as process:
        wait_until(Path("part/run.sqlite").exists)
        process.send_signal(signal.SIGTERM)
    assert process.returncode == 2
    assert "was interrupted" in refusal("merge", "--out", "merged", "part")


@pytest.mark.parametrize("options, message", [
    (["--strategy", "full"], "cannot be split"),
    (["--strategy", "sweep", "--mask", "01"], "the mask has 2 bits"),
    (["--strategy", "sweep", "--jobs=2"], "--cpus-per-task"),
    (["--strategy", "sweep", "--decoders", "gnu"], "cannot start Slurm's squeue"),
])
def test_submit_refuses_before_it_writes(options, message, tmp_path):
    require("gnu")
    (tmp_path / "as").symlink_to(assembler("ppc64", "GNU as"))
    assert message in refusal("submit", "--out", "sweep", "--shards", 2, "--", "--arch", "ppc64",
                              "--as", tmp_path / "as", *options, env={"PATH": str(tmp_path)})
    assert not Path("sweep").exists()
