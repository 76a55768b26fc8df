"""Mistakes in a user's architecture file that leave it usable, and variants of shipped files."""

from pathlib import Path

import pytest

from conftest import ROOT, check, require, teasel


def warnings_for(text, *options):
    require("gnu", "llvm")
    Path("mine.ini").write_text("include = ppc64.ini\n" + text)
    return teasel("check", "--arch", "mine.ini", "--decoders", "gnu,llvm", *options, "7c0802a6",
                  status=(0, 1)).stderr


@pytest.mark.parametrize("text, message", [
    ("[decoder gnu]\nmachin = mips\n", "mine.ini:3: [decoder gnu] has no key 'machin', so this "
                                       "line is ignored. The nearest are machine"),
    ("[decoder lvm]\ncpu = pwr9\n", "mine.ini:3: [decoder lvm] names no adapter"),
    ("[decoder llvm]\ncpu = pwr99\n", "mine.ini:3: llvm does not know the cpu 'pwr99'"),
    ("[decoder gnu]\ndialect = absent.ini\n", "mine.ini:3: there is no file"),
    ("[decoder gnu]\ndialect = gun\n", "mine.ini:3: 'gun' is no choice for dialect"),
])
def test_a_mistake_is_named_once_by_its_line(text, message):
    assert warnings_for(text).count("warning: " + message) == 1


def test_a_sound_file_gets_no_warning_and_an_own_adapter_takes_any_key():
    teasel("add", "own", "--adapter", ROOT / "examples/adapter.c")
    assert warnings_for("[decoder llvm]\ncpu = pwr9\n[decoder own]\nanything = 1\n") == ""


def test_a_dialect_file_that_nothing_reads_is_named_and_again_after_a_run():
    Path("spelling").mkdir()
    for name, text in {"gnu": "include = shared.ini", "shared": "[entries]\n1 = `zz` => `z`",
                       "capstoen": ""}.items():
        Path(f"spelling/{name}.ini").write_text(text)
    [line] = warnings_for("[isa]\ndialect = spelling power\n").splitlines()
    assert "capstoen.ini:1: nothing reads this file" in line and "capstone" in line
    result = teasel("run", "--arch", "mine.ini", "--decoders", "gnu", "--max-inputs", 5)
    assert result.stderr.count("capstoen.ini:1") == 2


def test_a_decoders_section_can_name_its_dialect():
    Path("own.ini").write_text("[entries]\n1 = ^`mflr` => `mfctr`\n")
    assert warnings_for("[decoder gnu]\ndialect = own.ini\n") == ""
    [record] = check("mine.ini", ["7c0802a6"], "--decoders", "gnu,llvm")
    assert (record["gnu"]["verdict"], record["llvm"]["verdict"]) == ("wrong-text", "correct")


@pytest.mark.parametrize("name", ["x86_64.ini", "mine.ini"])
def test_a_variant_may_have_any_name(name):
    """Only a rule for x86_64 drops the segment."""
    Path(name).write_text("include = x86_64.ini\n[isa]\ntitle = mine\n")
    shown = teasel("check", "--arch", f"./{name}", "--decoders", require("llvm"), "--explain",
                   "3e8b18").stdout
    assert "[rule inert segment]" in shown
