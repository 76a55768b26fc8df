"""Trouble with the machine ends in the same results or in one clear error, and blames nobody."""

import contextlib
import functools
import os
import random
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
import toy
from conftest import (PROGRAM, assembler, check, export, installation, json_lines, require,
                      summary, tool, wait_until)
from processes import started

NOP, WFI, LEAKS, EATS_MEMORY = "1f2003d5", "7f2003d5", "9f2003d5", "bf2003d5"
WRONG, RIGHT = "1c64fff0", "30640001"  # for the toy decoder, with the fault "unsigned"
FAULTY = PROGRAM.parent / "tests" / "faulty-worker"


def small_run(out):
    return ["run", *toy.options("unsigned", witnesses=require("gnu", "capstone")), "--jobs", 1,
            "--strategy", "sweep", "--mask", "00011100 0110010x x1111111 11110xxx", "--out", out]


def results(folder):
    return [export(folder, kind) for kind in ("inputs", "findings", "causes")]


def finish(*arguments, **options):
    with started(*arguments, **options) as process:
        output, errors = process.communicate(timeout=600)
    return process.returncode, output, errors


def one_error(*arguments, **options):
    status, _, errors = finish(*arguments, **options)
    assert status == 2 and errors.count("teasel:") == 1, errors
    return errors


@pytest.fixture(scope="module")
def undisturbed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("undisturbed") / "out"
    subprocess.run([PROGRAM, *map(str, small_run(folder))], check=True, capture_output=True)
    assert summary(folder)["findings"] > 0
    return results(folder)


@pytest.mark.parametrize("number, rounds", [(signal.SIGKILL, 5), (signal.SIGSTOP, 2)])
def test_signals_to_workers_and_assemblers_change_no_result(number, rounds, undisturbed):
    draw = random.Random(1)
    with started(*small_run("out")) as run:
        wait_until(lambda: len(run.descendants()) > 4 or run.poll() is not None)
        hit = set()
        for _ in range(rounds):
            victims = sorted(run.descendants())
            for pid in draw.sample(victims, (len(victims) + 1) // 2):
                with contextlib.suppress(ProcessLookupError):
                    os.kill(pid, number)
                    hit.add(pid)
            time.sleep(0.03)
        _, errors = run.communicate(timeout=600)
    assert run.returncode == 0 and hit, errors
    assert results("out") == undisturbed


def script(name, text):
    Path(name).write_text(f"#!/bin/sh\n{text}\n")
    Path(name).chmod(0o755)
    return Path(name).resolve()


def first_times(count, action):
    return f"echo >>tries; [ $(wc -l <tries) -gt {count} ] || {{ {action}; }}"


def decoder_that(action):
    """Options for a decoder of `nop` and `wfi`, which takes the action when it meets `wfi`."""
    path = script("decoder", f"""while read -r hex; do case $hex in
        {NOP}) printf '4\\tnop\\n' ;;
        {WFI}) {action}; printf '4\\twfi\\n' ;;
        *) echo invalid ;; esac; done""")
    return ["--decoders", require("gnu"), "--external", f"mine={shlex.quote(str(path))}"]


def verdicts(inputs, *options):
    return [record["mine"]["verdict"] for record in check("aarch64", inputs, *options)]


@pytest.mark.parametrize("action", [
    first_times(4, "kill -KILL $$"), first_times(2, "kill -STOP $$"),
    first_times(1, "kill -SEGV $$"), first_times(1, "sleep 60")])
def test_a_failure_that_the_input_does_not_repeat_blames_nobody(action):
    assert verdicts([NOP, WFI], *decoder_that(action), "--timeout", 0.3) == ["correct"] * 2


def test_a_decoder_that_always_kills_itself_on_one_input_crashes():
    assert verdicts([WFI, NOP], *decoder_that("kill -KILL $$")) == ["crash", "correct"]


def test_a_worker_that_is_killed_at_every_start_is_an_error():
    program = installation(gnu=script("worker", "kill -KILL $$"))
    assert "'gnu' was killed" in one_error("check", "--arch", "aarch64", NOP, program=program)


def test_waiting_for_a_core_is_no_hang():
    """The work takes a third of the timeout, and eight rivals for its core make that nine times."""
    core = [tool("taskset"), "-c", str(min(os.sched_getaffinity(0)))]
    work = "import time\nwhile time.process_time() < 0.1: pass"
    options = decoder_that(shlex.join([*core, sys.executable, "-S", "-c", work]))
    rivals = [subprocess.Popen([*core, "sh", "-c", "while :; do :; done"]) for _ in range(8)]
    try:
        assert verdicts([WFI], *options, "--timeout", 0.3) == ["correct"]
    finally:
        for rival in rivals:
            rival.kill()
            rival.wait()


def test_a_leak_blames_nobody_and_eating_memory_is_a_crash():
    program = installation(capstone=FAULTY)
    Path("inputs").write_text("\n".join([LEAKS] * 60 + [EATS_MEMORY, NOP]))
    _, output, _ = finish("check", "--arch", "aarch64", "--decoders", "capstone," + require("gnu"),
                          "--decoder-option", "capstone:memory=16", "--file", "inputs", "--json",
                          program=program)
    *leaks, eater, nop = (record["decodings"][0] for record in json_lines(output))
    assert {decoding["verdict"] for decoding in [*leaks, nop]} == {"correct"}
    assert eater["verdict"] == "crash" and "more than 16 MiB" in eater["reason"]


def test_the_memory_of_a_commands_children_counts():
    eat = "import time\nkept = b'x' * 2**25\ntime.sleep(60)"
    options = decoder_that(shlex.join([sys.executable, "-S", "-c", eat]))
    assert verdicts([WFI, NOP], *options, "--decoder-option", "mine:memory=16") == [
        "crash", "correct"]


def with_assembler_that(action, on="mulli"):
    """A check whose GNU as takes the action when its file has the given word."""
    real = assembler("ppc64", "GNU as")
    path = script("as", f"""for source; do :; done
        if [ -e "$source" ] && grep -q '{on}' "$source"; then {action}; fi
        exec {real} "$@\"""")
    return [*toy.options("unsigned", witnesses=require("gnu")), "--as", path]


@functools.lru_cache(maxsize=None)
def check_with_sound_assembler():
    return finish("check", *with_assembler_that(":"), "--json", WRONG, RIGHT)


@pytest.mark.parametrize("action", [
    first_times(5, "kill -KILL $$"), first_times(5, "exit 137"), first_times(1, "kill -STOP $$"),
    first_times(1, 'printf "%s:2: Error: cut" "$source"; kill -SEGV $$'), first_times(1, "exit 1")])
def test_an_assembler_that_fails_and_recovers_changes_no_verdict(action):
    expected = check_with_sound_assembler()
    assert finish("check", *with_assembler_that(action), "--json", WRONG, RIGHT) == expected
    assert expected[0] == 1 and Path("tries").exists()


def test_an_assembler_that_always_crashes_on_one_text_spares_the_others():
    expected = check_with_sound_assembler()[1]
    _, output, _ = finish("check", *with_assembler_that("kill -SEGV $$"), "--json", WRONG, RIGHT)
    assert json_lines(output)[1] == json_lines(expected)[1]


@pytest.mark.parametrize("action, message", [
    ("kill -KILL $$", "was killed"), ("echo 'exit 1' >as; exit 1", "does not work")])
def test_an_assembler_that_stays_broken_is_an_error(action, message):
    assert message in one_error("run", *with_assembler_that(action), "--jobs", 1, "--out", "out",
                                "--mask", "00011100")
    assert not export("out", "findings")


def test_an_assembler_that_stalls_is_an_error():
    assert "does not finish" in one_error("check", *with_assembler_that("sleep 600", on="."), RIGHT)


@pytest.mark.parametrize("number, status", [(signal.SIGINT, 0), (signal.SIGKILL, -signal.SIGKILL)])
def test_a_signal_ends_a_run_and_its_stalled_assembler(number, status):
    options = with_assembler_that("echo >>stalls; sleep 600")
    with started("run", *options, "--jobs", 1, "--out", "out", "--mask", "00011100") as run:
        wait_until(lambda: Path("stalls").exists() and Path("stalls").read_text())
        run.send_signal(number)
        assert run.wait(300) == status
    assert Path("stalls").read_text() == "\n" and not export("out", "findings")


def on_small_disk(size, folder, afterwards=":"):
    """A wrapper that runs a command with a small file system of its own at `folder`."""
    Path(folder).mkdir(exist_ok=True)
    mount = f"mount -t tmpfs -o size={size} none {folder}"
    private = [tool("unshare"), "--map-root-user", "--mount", "sh", "-c"]
    if subprocess.run([*private, mount], capture_output=True).returncode:
        pytest.skip("this system lets no user mount a file system")
    return [*private, f'{mount}; "$@"; status=$?; {afterwards}; exit $status', "sh"]


def test_a_full_disk_leaves_a_readable_run():
    wrapper = on_small_disk("700k", "disk", afterwards="cp -r disk/out out")
    assert "disk is full" in one_error(
        "run", "--arch", "ppc64", "--decoders", require("gnu"), "--jobs", 1, "--out", "disk/out",
        "--strategy", "sweep", "--mask", "00011100 0110xxxx xxxxxxxx xxxxxxxx", wrapper=wrapper)
    assert len(export("out", "inputs").split()) == summary("out")["inputs"] > 0


def test_a_full_temporary_folder_changes_nothing(undisturbed):
    wrapper = on_small_disk("4k,nr_inodes=1", "temporary")
    assert finish(*small_run("out"), wrapper=wrapper)[0] == 0
    assert results("out") == undisturbed


def under_ulimit(option, value):
    return ["sh", "-c", f'ulimit {option} {value}; exec "$@"', "sh"]


def test_a_limit_on_file_size_is_an_error():
    assert "ulimit -f" in one_error(*small_run("out"), wrapper=under_ulimit("-f", 1000))


def test_each_limit_on_open_files_gives_an_error_or_the_same_verdicts():
    command = ["check", "--arch", "ppc64", "--decoders", require("gnu"), "--json", WRONG, RIGHT]
    expected = finish(*command)
    for files in range(10, 64):
        status, output, errors = finish(*command, wrapper=under_ulimit("-n", files))
        if status != 2:
            break
        assert "Too many open files" in errors
    assert files > 10 and (status, output, errors) == expected


def test_a_run_outlives_the_reader_of_its_output(undisturbed):
    reader, writer = os.pipe()
    os.close(reader)
    # Whether the first run warns of the toy's fault depends on the packaged Capstone.
    for command in small_run("out"), ["run", "--max-inputs", 10, *toy.options("foreign")]:
        status, _, errors = finish(*command, stdout=writer)
        assert status == 2 and errors.count("teasel:") - errors.count("teasel: warning:") == 1
        assert "standard output: Broken pipe" in errors
    assert "warning" in errors
    os.close(writer)
    assert results("out") == undisturbed and Path("out/report.html").exists()


def test_a_run_needs_no_standard_files(undisturbed):
    wrapper = ["sh", "-c", 'exec "$@" <&- >&- 2>&-', "sh"]
    assert finish(*small_run("out"), wrapper=wrapper)[0] == 2
    assert results("out") == undisturbed
