"""`check`, `map` and `list` on good input."""

import ctypes
import ctypes.util
import errno
import json
import os
import pty
import subprocess
from pathlib import Path

import pytest
from conftest import (BLAMES, PROGRAM, assembler, check, installation, json_lines, refusal,
                      require, teasel)


def test_records_follow_the_interface_in_the_order_given():
    result = teasel("check", "--arch", "amd64", "--decoders", require("llvm", "gnu"), "--json",
                    "4801D8", "06", "9090", "4801d8")
    records = json_lines(result.stdout)
    assert [record["hex"] for record in records] == ["4801d8", "06", "9090", "4801d8"]
    for record, length in zip(records, (3, 0, 1, 3)):
        assert record["arch"] == "x86_64"
        assert [decoding["decoder"] for decoding in record["decodings"]] == ["llvm", "gnu"]
        for decoding in record["decodings"]:
            assert (decoding["length"], decoding["text"] is None) == (length, not length)
            assert (decoding["verdict"], decoding["cause"]) == ("correct", None)
            assert decoding["reason"]


def test_a_real_crash_is_a_verdict_and_spares_its_neighbours():
    before, crash, after = check("ppc64", ["7c632214", "7c100120", "4e800020"],
                                 "--decoders", require("llvm-14", "gnu"))
    assert (crash["llvm-14"]["verdict"], crash["llvm-14"]["text"]) == ("crash", None)
    assert crash["gnu"]["verdict"] != "crash"
    assert before["llvm-14"]["text"].startswith("add")
    assert after["llvm-14"]["text"] == "blr"


def test_blame_limits_the_exit_status_and_the_records():
    command = ["check", "--arch", "ppc64", "--decoders", require("llvm", "gnu"), "--json",
               "a4000000"]
    teasel(*command, status=1)
    teasel(*command, "--blame", "llvm", status=1)
    record = json.loads(teasel(*command, "--blame", "gnu").stdout)
    assert [decoding["decoder"] for decoding in record["decodings"]] == ["gnu"]


@pytest.mark.parametrize("present, absent", [("GNU as", "llvm-mc"), ("llvm-mc", "GNU as")])
def test_one_assembler_is_enough(present, absent, tmp_path):
    path = Path(assembler("x86_64", present))
    (tmp_path / path.name).symlink_to(path)
    result = teasel("check", "--arch", "x86_64", "--decoders", require("gnu", "llvm"), "--json",
                    "4801d8", "4803c3", env={**os.environ, "PATH": str(tmp_path)})
    assert f"{absent} is missing" in result.stderr and "weaker" in result.stderr
    assert {decoding["verdict"] for record in json_lines(result.stdout)
            for decoding in record["decodings"]} == {"correct"}


def on_terminal(*arguments, **variables):
    environment = {key: value for key, value in os.environ.items() if key != "NO_COLOR"}
    reader, writer = pty.openpty()
    process = subprocess.Popen([PROGRAM, *arguments], stdout=writer,
                               env={**environment, "TERM": "xterm", **variables})
    os.close(writer)
    output = b""
    try:
        while chunk := os.read(reader, 4096):
            output += chunk
    except OSError as error:
        assert error.errno == errno.EIO  # how a terminal's output ends
    os.close(reader)
    assert process.wait() == 0
    return output.decode()


@pytest.mark.parametrize("variables, coloured", [
    ({}, True), ({"NO_COLOR": ""}, True), ({"NO_COLOR": "1"}, False), ({"TERM": "dumb"}, False)])
def test_colour_on_a_terminal(variables, coloured):
    output = on_terminal("check", "--arch", "x86_64", "--decoders", require("gnu"), "90",
                         **variables)
    assert "nop" in output and "correct" in output
    assert ("\033[" in output) == coloured


def test_no_colour_in_a_pipe():
    output = teasel("check", "--arch", "x86_64", "--decoders", require("gnu"), "90").stdout
    assert "nop" in output and "\033" not in output


def test_map_gives_figure_3():
    command = ["map", "--arch", "x86_64", "--decoder", require("capstone"), "b4df"]
    assert json.loads(teasel(*command, "--json").stdout) == {
        "hex": "b4df", "text": "movb $0xdf, %ah", "length": 2, "format": "movb $IMM, %reg8",
        "fields": ["movb", "$0xdf", "%ah"], "labels": ["structural"] * 5 + [2] * 3 + [1] * 8}
    rows = [line.split() for line in teasel(*command).stdout.splitlines()]
    assert ["11110100", "11011111", "hlt", "structural"] in rows
    assert ["SSSSS222", "11111111", "movb", "$IMM,", "%reg8"] in rows


def test_an_absent_decoder_is_left_out_and_comes_with_advice():
    require("gnu")
    program = installation(zydis=None)
    assert "libzydis-dev" in teasel("list", program=program).stdout
    command = ["check", "--arch", "x86_64", "90"]
    assert "libzydis-dev" in refusal(*command, "--decoders", "zydis", program=program)
    assert "zydis" not in teasel(*command, program=program).stdout


def require_cpu():
    result = teasel("check", "--arch", "x86_64", "--cpu", "90", status=(0, 2))
    if result.returncode:
        pytest.skip(result.stderr)


def test_harmful_instructions_are_judged_under_cpu():
    require_cpu()
    for decodings in check("x86_64", ["0f05", "cd80", "488900", "ebfe"], "--cpu",
                           "--decoders", require("gnu", "llvm")):
        assert not BLAMES & {decoding["verdict"] for decoding in decodings.values()}


@pytest.mark.parametrize("calls", [["ptrace"], ["seccomp", "prctl"]])
def test_cpu_is_refused_where_the_sandbox_cannot_be_set_up(calls):
    require_cpu()
    seccomp = ctypes.CDLL(ctypes.util.find_library("seccomp"))
    seccomp.seccomp_init.restype = ctypes.c_void_p
    allow, deny = 0x7fff0000, 0x50000 | errno.EPERM

    def act_like_a_strict_container():
        rules = ctypes.c_void_p(seccomp.seccomp_init(allow))
        for call in calls:
            number = seccomp.seccomp_syscall_resolve_name(call.encode())
            seccomp.seccomp_rule_add(rules, deny, number, 0)
        assert seccomp.seccomp_load(rules) == 0

    # LeakSanitizer needs the same calls.
    message = refusal("check", "--arch", "x86_64", "--cpu", "90",
                      preexec_fn=act_like_a_strict_container,
                      env={**os.environ, "ASAN_OPTIONS": "detect_leaks=0"})
    assert "sandbox cannot be set up" in message and "Leave out --cpu" in message
