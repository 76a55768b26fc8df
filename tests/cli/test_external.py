"""--external: real commands, each with one planted fault."""

import os
import re
import shlex
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from conftest import PROGRAM, ROOT, check, require, summary, teasel, wait_until

# It buffers, as the protocol allows, so a fault takes earlier answers with it.
DECODER = r"""
import os, sys, time
known = {"480f07": "3\tsysretq", "90": "1\tnop", "c3": "1\tret", "f4": "1\thlt"}
rest = ""
while chunk := os.read(0, 65536).decode():
    *lines, rest = (rest + chunk).split("\n")
    answers = []
    for line in lines:
        answer = known.get(line, "invalid")
        if line == sys.argv[1]:
            exec(sys.argv[2])
        answers += [answer + "\n"] if answer else []
    os.write(1, "".join(answers).encode("latin-1"))
"""


def command(fault="pass", on="f4"):
    Path("decoder.py").write_text(DECODER)
    return shlex.join([sys.executable, "-S", "decoder.py", on, fault])


def judged(shell_text, inputs, *options):
    records = check("x86_64", inputs, "--decoders", require("gnu"), "--external",
                    "mine=" + shell_text, *options)
    return [record["mine"] for record in records]


def verdicts(*arguments):
    return [decoding["verdict"] for decoding in judged(*arguments)]


def error_of(*options):
    result = teasel("check", "--arch", "x86_64", "--decoders", require("gnu"), *options,
                    "0f05", "f4", "c3", status=2)
    assert result.stdout == "" and result.stderr.count("teasel:") == 1
    return result.stderr


def test_a_wrong_text_is_blamed_and_the_rest_is_correct():
    assert verdicts(command("answer = '1\\tcli'"), ["90", "f4", "06"]) == [
        "correct", "wrong-text", "correct"]


@pytest.mark.parametrize("fault, verdict", [
    ("os.abort()", "crash"), ("sys.exit(0)", "crash"), ("time.sleep(60)", "hang"),
    ("answer = None", "hang")])
def test_a_failure_is_pinned_on_its_input(fault, verdict):
    inputs = ["90", "c3"] * 300 + ["f4", "c3", "90"]
    expected = ["correct"] * 600 + [verdict, "correct", "correct"]
    assert verdicts(command(fault), inputs, "--timeout", "0.5") == expected


def test_a_crash_carries_the_last_words():
    assert "no table" in judged(command("sys.exit('no table')"), ["f4"])[0]["reason"]


def test_a_crash_on_the_known_instruction_is_a_finding():
    known = re.search(r"known-bytes = (\w+)", (ROOT / "isa/x86_64.ini").read_text())[1]
    assert verdicts(command("os.abort()", on=known), [known, "90"]) == ["crash", "correct"]


def test_a_slow_start_is_no_hang():
    slow = "sleep 0.7; " + command("os.abort()")
    assert verdicts(slow, ["f4", "90"], "--timeout", "0.4") == ["crash", "correct"]


def test_hostile_text_changes_no_other_verdict():
    fault = r"answer = '1\t\0\xff\x1b[2J; .end ' + 'x' * 2**20"
    assert verdicts(command(fault), ["90", "f4", "c3"]) == ["correct", "wrong-text", "correct"]


@pytest.mark.parametrize("shell_text, message", [
    ("no-such-program", "not found"),
    ("true", "ended with exit status 0"),
    ("cat", "LENGTH"),
    ("cat /dev/zero", "longer than the limit"),
    ("yes invalid", "too often"),
    ("while read -r x; do echo invalid; sleep 0.1; echo invalid; done", "too often"),
    ("sed s/.*/invalid/", "flush")])
def test_a_broken_command_gets_one_error(shell_text, message):
    error = error_of("--external", "mine=" + shell_text, "--decoder-option", "mine:startup=1")
    assert "'mine'" in error and message in error


@pytest.mark.parametrize("fault, message", [
    ("answer = '0\\thlt'", "answers f4 with"),
    ("answer += '\\ninvalid'", "too often"),
    ("while True: os.write(1, b'x' * 65536)", "longer than the limit")])
def test_a_command_that_breaks_later_gets_one_error(fault, message):
    assert message in error_of("--external", "mine=" + command(fault))


@pytest.mark.parametrize("options, message", [
    (["--external", "cat"], "NAME=COMMAND"),
    (["--external", "../up=cat"], "cannot name a decoder"),
    (["--external", "gnu=cat"], "two decoders"),
    (["--external", "mine=cat", "--decoder-option", "mine:family=nobody"], "unknown decoder"),
    (["--decoder-option", "gnu"], "NAME:KEY=VALUE"),
    (["--decoder-option", "gnu:colour=red"], "machine options"),
    (["--decoder-option", "other:cpu=x"], "the decoders are gnu")])
def test_bad_options_are_refused(options, message):
    assert message in error_of(*options)


def test_a_wrapper_joins_the_family_of_its_original():
    teasel("run", "--arch", "x86_64", "--decoders", require("gnu", "capstone"), "--out", "run",
           "--external", "a=" + command(), "--external", "b=" + command(), "--jobs", 1,
           "--decoder-option", "a:family=capstone", "--strategy", "random", "--max-inputs", 20)
    family = {decoder["name"]: decoder["family"] for decoder in summary("run")["decoders"]}
    assert family["a"] == family["capstone"]
    assert len({family["a"], family["b"], family["gnu"]}) == 3


def test_a_decoder_option_reaches_the_decoder():
    def text(*options):
        [record] = check("ppc64", ["60000000"], "--decoders", require("gnu"), *options)
        return record["gnu"]["text"]
    assert text() == "nop"
    assert text("--decoder-option", "gnu:options+=raw").startswith("ori")


@pytest.mark.parametrize("decoder, setting", [
    ("llvm", "cpu=nonsense"), ("capstone", "modes+=nonsense")])
def test_a_misspelt_value_is_not_ignored(decoder, setting):
    result = teasel("check", "--arch", "ppc64", "--decoders", require(decoder), "60000000",
                    "--decoder-option", f"{decoder}:{setting}", status=2)
    assert "'nonsense'" in result.stderr


def survivors():
    return [pid for pid in Path("pids").read_text().split() if Path("/proc", pid).exists()]


STRAYS = "sleep 60 & echo $! $$ >>pids; setsid sleep 60 & echo $! >>pids; "


def test_no_process_outlives_a_run():
    shell_text = STRAYS + command("time.sleep(60)")
    assert verdicts(shell_text, ["f4", "90"], "--timeout", "0.3") == ["hang", "correct"]
    assert not survivors()


def test_no_process_outlives_a_killed_run():
    stall = "open('stalled', 'w').close(); time.sleep(60)"
    options = ["--decoders", "mine", "--timeout=60", "--external=mine=" + STRAYS + command(stall)]
    with subprocess.Popen([PROGRAM, "check", "--arch", "x86_64", *options, "f4"]) as run:
        wait_until(Path("stalled").exists)
        assert survivors()
        os.kill(run.pid, signal.SIGKILL)
    wait_until(lambda: not survivors())
