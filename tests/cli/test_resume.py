"""A run that is stopped in any way goes on to the result of an unbroken one."""

import os
import random
import signal
import sqlite3
import subprocess
import time
from contextlib import closing
from pathlib import Path

import pytest

from conftest import (PROGRAM, ROOT, export, installation, refusal, require, summary, teasel,
                      wait_until)

# How many times each run is broken anew. More make a deeper test.
TRIALS = int(os.environ.get("TEASEL_KILL_TRIALS", 1))
SMALL = ["--arch", "ppc64", "--strategy", "random", "--max-inputs", "200"]
ENDLESS = ["--arch", "ppc64", "--strategy", "random", "--mask", "011111xx"]


def results(folder):
    counts = {key: value for key, value in summary(folder).items()
              if key not in ("seconds", "cpu_seconds", "decodes", "arguments")}
    return counts, *(export(folder, kind) for kind in ("inputs", "findings", "causes"))


def start(*options):
    return subprocess.Popen([PROGRAM, "run", *options], stdout=subprocess.DEVNULL,
                            stderr=subprocess.PIPE, text=True)


def stored_inputs(folder):
    readable = teasel("export", folder, "--format", "summary", status=(0, 2)).returncode == 0
    return summary(folder)["inputs"] if readable else 0


@pytest.mark.parametrize("options", [
    "--arch x86_64 --decoders gnu,zydis --mask 00000000 --max-inputs 9000",
    "--arch ppc64 --decoders gnu,capstone --strategy paper --mask 0111x1xx --max-inputs 500",
    "--arch aarch64 --decoders gnu,capstone --strategy random --max-inputs 300000 --shard 1/3",
], ids=["full", "paper", "shard"])
def test_kills_at_random_moments_change_nothing(options):
    options = options.split()
    require(*options[3].split(","))
    started = time.monotonic()
    teasel("run", *options, "--out", "unbroken")
    duration = time.monotonic() - started
    chance = random.Random(1)
    kills = 0
    for trial in range(TRIALS):
        folder = f"broken-{trial}"
        # Lives grow longer, so that the run ends even on a machine that has slowed down.
        for life in range(1, 1000):
            jobs = str(chance.choice([1, 2, 3]))
            with start(*options, "--out", folder, "--resume", "--jobs", jobs) as process:
                try:
                    _, errors = process.communicate(
                        timeout=chance.uniform(0, duration * life / 8))
                except subprocess.TimeoutExpired:
                    process.kill()
                    kills += 1
                    continue
            assert process.returncode == 0, errors
            break
        assert results(folder) == results("unbroken")
        assert (Path(folder) / "report.html").exists()
    assert kills
    print(f"{kills} kills")


def interrupted_run(folder, *options):
    with start(*ENDLESS, *options, "--out", folder) as process:
        wait_until(lambda: process.poll() is not None or stored_inputs(folder))
        process.send_signal(signal.SIGINT)
        _, errors = process.communicate()
    assert process.returncode == 0, errors


def test_a_stopped_run_goes_on_from_elsewhere_without_its_options(monkeypatch):
    interrupted_run("out", "--seed", "7", "--decoders", require("gnu"))
    before = summary("out")
    earlier_inputs = set(export("out", "inputs").split())
    Path("elsewhere").mkdir()
    monkeypatch.chdir("elsewhere")
    result = teasel("run", "--resume", "--out", "../out", "--time", 0.5)
    assert f"after {before['inputs']:,} inputs" in result.stderr
    after = summary("../out")
    assert (after["seed"], after["mask"], after["ending"]) == (7, "011111xx", "time")
    assert after["cpu_seconds"] > before["cpu_seconds"]
    assert after["generated"] >= before["generated"]
    assert earlier_inputs <= set(export("../out", "inputs").split())


def test_a_run_that_has_ended_is_left_as_it_is():
    teasel("run", *SMALL)
    before = Path("teasel-ppc64/run.sqlite").read_bytes()
    assert "has ended already" in teasel("run", *SMALL, "--resume").stderr
    assert Path("teasel-ppc64/run.sqlite").read_bytes() == before


def test_other_options_are_refused_by_name():
    options = ["--out", "out", "--arch", "ppc64", "--strategy", "random"]
    same = {"--max-inputs": 200, "--decoders": require("gnu", "capstone")}
    teasel("run", *options, *sum(same.items(), ()))
    for option, value, named in [
        ("--seed", 2, "seed: 1 against 2"),
        ("--max-inputs", 300, "max_inputs: 200 against 300"),
        ("--mask", "01xxxxxx", 'mask: none against "01xxxxxx"'),
        ("--decoders", "gnu", 'decoders: ["gnu", "capstone"] against ["gnu"]'),
        ("--blame", "gnu", "under_test of capstone"),
        ("--decoder-option", "gnu:options+=raw", "settings of gnu"),
        ("--asopt", "-mvsx", "assemblers"),
        ("--shard", "0/2", "shard"),
        ("--timeout", 5, "timeout"),
    ]:
        changed = sum({**same, option: value}.items(), ())
        assert named in refusal("run", *options, *changed, "--resume")


def test_a_changed_command_is_refused():
    script = Path("decoder.sh")
    script.write_text("while read -r _; do printf '4\\tnop\\n'; done")
    interrupted_run("out", "--decoders", require("gnu"), "--external", "mine=sh decoder.sh")
    script.write_text(script.read_text().replace("nop", "sync"))
    message = refusal("run", "--resume", "--out", "out")
    assert "what mine says of" in message and "'nop' against 'sync'" in message


def test_a_rebuilt_decoder_or_a_changed_architecture_is_refused():
    worker = Path("gnu").resolve()
    worker.write_bytes((PROGRAM.parent / "libexec/teasel" / require("gnu")).read_bytes())
    worker.chmod(0o755)
    program = installation(gnu=worker)
    own = Path("ppc64.ini")
    own.write_text((ROOT / "isa/ppc64.ini").read_text())
    options = ["run", "--arch", "./ppc64.ini", "--decoders", "gnu", "--strategy", "random",
               "--time", 0.1, "--out", "out", "--resume"]
    teasel(*options, program=program)
    own.write_text(own.read_text() + "\n[isa]\ncontrol-flow = ^b\n")
    assert "the architecture's file" in refusal(*options, program=program)
    os.utime(worker)
    assert "the build of gnu" in refusal(*options, program=program)


def test_two_runs_never_share_a_folder():
    with start(*ENDLESS, "--out", "out", "--jobs", "1") as first:
        try:
            wait_until(lambda: first.poll() is not None or stored_inputs("out"))
            assert "still writing" in refusal("run", *ENDLESS, "--out", "out", "--resume")
            assert first.poll() is None
        finally:
            first.kill()
    assert len(export("out", "inputs").split()) == summary("out")["inputs"]


def test_a_run_killed_before_its_first_commit_is_no_obstacle():
    Path("out").mkdir()
    Path("out/run.sqlite").touch()
    assert "it is empty" in refusal("show", "out")
    teasel("run", *SMALL, "--out", "out")
    assert summary("out")["generated"] == 200


def test_a_damaged_journal_is_refused():
    interrupted_run("out", "--decoders", require("gnu"))
    with closing(sqlite3.connect("out/run.sqlite")) as database, database:
        database.execute("UPDATE journal SET tape = substr(tape, 1, length(tape) - 1)")
    assert "run.sqlite is damaged" in refusal("run", "--resume", "--out", "out")
