"""A user's own architecture file, and the manual's page about it."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

from conftest import ROOT, check, json_lines, require, summary, teasel, version_of

PAGE = (ROOT / "docs" / "architectures.md").read_text()
FIRST_RELEASE = ROOT / "tests" / "data" / "first-release"
STEP = re.compile(r"(?:Write to `([^`]+)`:\n\n```ini|```sh)\n(.*?)```", re.DOTALL)

SOUND = """\
[isa]
title = Mine
lengths = 4
byte-order = little
known-bytes = 2000028b
known-text = add x0,x1,x2
[registers]
xreg = x{0-30}
[decoder gnu]
machine = aarch64
[assembler gnu]
programs = aarch64-linux-gnu-as
"""


def need_program(name):
    if not shutil.which(name):
        pytest.skip(f"{name} is not installed")


def test_the_manual_adds_superh():
    require("capstone", "gnu")
    need_program("sh4-linux-gnu-as")
    if version_of("capstone") < (5,):
        pytest.skip("the packaged Capstone lacks SuperH")
    commands = []
    for name, body in STEP.findall(PAGE):
        if name:
            Path(name).parent.mkdir(exist_ok=True)
            Path(name).write_text(body)
        else:
            commands += [line.split("# exits with") for line in body.splitlines()]
    assert len(commands) == 2
    for command, status in commands:
        teasel(*shlex.split(command)[1:], status=int(status))
    load, branch = "4a58", "dda7"
    for decodings in check("sh4.ini", [load, branch]):
        reasons = [one["reason"] for one in decodings.values()]
        assert reasons == ["it reassembles to the same bytes"] * 2
    assert summary("sh4-run")["formats"] > 200


def test_the_first_manuals_mips_keeps_its_own_dialect():
    require("capstone", "gnu", "llvm")
    need_program("mips-linux-gnu-as")
    *ordinary, mtc0 = check(str(FIRST_RELEASE / "manual" / "mips.ini"),
                            ["8fbf0010", "1085fffe", "7c03e83b", "408a0000"])
    for decodings in ordinary:
        assert {one["reason"] for one in decodings.values()} == {"it reassembles to the same bytes"}
    assert mtc0["capstone"]["verdict"] == "wrong-text"


def test_a_file_names_any_architecture_and_mode_of_capstone():
    require("capstone")
    need_program("mips-linux-gnu-as")
    Path("r6.ini").write_text("include = mips32.ini\n[decoder capstone]\nmodes = mips32r6 r7\n")
    result = teasel("check", "--arch", "r6.ini", "--decoders", "capstone", "--json", "00851098",
                    status=(0, 1))
    assert json_lines(result.stdout)[0]["decodings"][0]["text"] == "mul $v0, $a0, $a1"
    assert "r6.ini:3: capstone does not know the modes 'r7'" in result.stderr
    Path("xcore.ini").write_text("include = thumb.ini\n[decoder capstone]\narch = xcore\nmodes =\n")
    [decodings] = check("xcore.ini", ["fe0f"], "--decoders", "capstone")
    assert decodings["capstone"]["text"] == "get r11, ed"


@pytest.mark.parametrize("source, name", [("src/isa/schema.c", "architectures details"),
                                          ("src/text/dialect.c", "dialects")])
def test_the_manual_names_every_section_and_key(source, name):
    page = "".join((ROOT / "docs" / f"{one}.md").read_text() for one in name.split())
    table = re.search(r"IniSchema schemas\[\] = (.*?);", (ROOT / source).read_text(), re.DOTALL)
    words = " ".join(re.findall(r'"(.*?)"', table[1])).split()
    assert words
    assert [word for word in words if not re.search(rf"`\[?{word}[`\] ]", page)] == []


def check_mine(text, status):
    require("gnu")
    need_program("aarch64-linux-gnu-as")
    Path("mine.ini").write_bytes(text.encode())
    return teasel("check", "--arch", "mine.ini", "--json", "2000028b", status=status)


@pytest.mark.parametrize("text", [SOUND, "\ufeff" + SOUND.replace("\n", "\r\n"),
                                  "include = aarch64.ini\n[isa]\ntitle = Mine\n"])
def test_a_sound_file_works(text):
    [record] = json_lines(check_mine(text, status=0).stdout)
    assert record["arch"] == "mine"
    assert {one["verdict"] for one in record["decodings"]} == {"correct"}


def test_an_assembler_keeps_the_words_that_it_accepts():
    need_program("aarch64-linux-gnu-as")
    Path("mine.ini").write_text(SOUND + "options = -march=armv8-a\n"
                                "if-accepted = +crc +nonsense +lse -mnonsense -EL\n")
    teasel("run", "--arch", "mine.ini", "--decoders", require("gnu"), "--max-inputs", 1,
           "--asopt=-g", "--out", "run")
    assert summary("run")["assemblers"][0]["options"] == ["-march=armv8-a+crc+lse", "-EL", "-g"]


@pytest.mark.parametrize("old, new, line, cause", [
    ("title =", "titel =", 2, "unknown key 'titel'"),
    ("title = Mine", "title Mine", 2, "expected '[section]' or 'key = value'"),
    ("title = Mine\n", "", 2, "needs the key 'title'"),
    ("lengths = 4", "lengths = four", 3, "'four' is not a length"),
    ("lengths = 4", "lengths = 2", 5, "not one of the lengths"),
    ("little", "middle", 4, "not 'middle'"),
    ("2000028b", "2000028", 5, "2000028"),
    ("x0,x1,x2", "x0,x1,x3", 6, "gives 2000038b"),
    ("[registers]", "[regs]", 8, "unknown section [regs]"),
    ("{0-30}", "{30-0}", 8, "bad range"),
    ("[decoder gnu]", "[decoder]", 10, "needs a name"),
    ("[assembler gnu]", "[assembler gas]", 12, "not 'gas'"),
])
def test_an_error_names_the_file_the_line_and_the_cause(old, new, line, cause):
    message = check_mine(SOUND.replace(old, new), status=2).stderr
    assert f"mine.ini:{line}" in message and cause in message


@pytest.mark.parametrize("addition, cause", [
    ("[isa]\nspare-bits = no", "not 'no'"),
    ("[isa]\ndialect = nowhere", "no dialect folder"),
    ("[decoder gnu]\nstrict = true", "not 'true'"),
    ("[messages]\nlacks = (", "parenthesis"),
    ("[messages]\nforbids =", "has no value"),
    ("[messages gnu]\nlacks = x", "takes no name"),
    ("[features few]\nassembler = gas\noptions =", "not 'gas'"),
    ("[invalid x]\nwhy = because\nexample = 00", "needs the key 'text' or 'hex'"),
    ("[invalid x]\nexample = add\nwhy = because\ntext = x", "add"),
    ("[context]\nafter = 08bf", "'08bf' is not the hex of one instruction"),
    ("[fields x]\nopcode = ^62", "'^62' is not one byte"),
    ("[decoder gnu]\ntargets = relative", "not 'relative'"),
    ("\ninclude = absent.ini", "no file 'absent.ini'"),
])
def test_an_error_in_an_optional_part_is_named_too(addition, cause):
    message = check_mine(f"{SOUND}{addition}\n", status=2).stderr
    assert "mine.ini:14" in message and cause in message


def test_an_error_in_a_dialect_names_its_file():
    Path("speech").mkdir()
    Path("speech/gnu.ini").write_text("[rule r]\nmatch = a\nwith = \\1\ntest = a => b\n")
    message = check_mine(SOUND + "[isa]\ndialect = speech\n", status=2).stderr
    assert "speech/gnu.ini:3" in message and "must name a group" in message


def test_the_first_releases_files_still_apply():
    decoders = require("capstone", "gnu", "llvm")
    need_program("powerpc64-linux-gnu-as")
    branch, reserved_options = "4bfffff8", "40a10001"
    result = teasel("check", "--arch", FIRST_RELEASE / "ppc64.ini", "--decoders", decoders,
                    "--json", branch, reserved_options)
    by_dialect, by_rule = (record["decodings"] for record in json_lines(result.stdout))
    assert {one["reason"] for one in by_dialect} == {"it reassembles to the same bytes"}
    assert any("the BO field" in one["reason"] for one in by_rule)
    assert result.stderr.count("ignoring for-causes.ini, phrases.ini in") == 1


def test_a_shipped_dialect_gives_no_warning():
    assert check_mine("include = aarch64.ini\n", status=0).stderr == ""


def test_a_folder_without_rules_does_not_hide_a_shipped_dialect():
    Path("riscv").mkdir()
    Path("mine.ini").write_text("include = riscv64.ini\n")
    [decodings] = check("mine.ini", ["6308b500"], "--decoders", require("gnu"))
    assert decodings["gnu"]["reason"] == "it reassembles to the same bytes"
