"""Each mistake exits 2, with its cause and its mend."""

import os
import shlex
from pathlib import Path

import pytest
from conftest import assembler, refusal, teasel

CHECK = "check --arch x86_64"
RUN = "run --arch aarch64 --out out"


@pytest.mark.parametrize("command, cause, mend", [
    ("frobnicate", "frobnicate", "--help"),
    ("check 90", "--arch is missing", "Usage"),
    ("check --arch vax 90", "vax", "x86_64"),
    ("check --arch aarch64 --decoders zydis 1f2003d5", "zydis", "list"),
    ("check --arch aarch64 --cpu 1f2003d5", "--cpu", "Leave out"),
    (f"{CHECK} --decoders gnu,capstoen 90", "capstoen", "teasel list"),
    (f"{CHECK} --decoders gnu,gnu 90", "gnu", "once"),
    (f"{CHECK} --decoders gnu --blame llvm 90", "llvm", "--decoders"),
    (f"{CHECK} --frobnicate 90", "--frobnicate", "--help"),
    (f"{CHECK} --syntax motorola 90", "motorola", "att"),
    (f"{CHECK} --timeout 0 90", "--timeout", "above 0"),
    (f"{CHECK} --hex-order big 90", "big", "memory or word"),
    (f"{CHECK} --as absent-as 90", "absent-as", "--as"),
    (f"{CHECK} 90 --file", "needs a value", "--help"),
    (f"{CHECK}", "hex or --file", "Usage"),
    (f"{CHECK} 90 --file empty", "hex or --file", "Usage"),
    (f"{CHECK} 90 663", "odd number", "two hex digits"),
    (f"{CHECK} zz", "not hex", "two hex digits"),
    (f"{CHECK} ''", "no bytes", "two hex digits"),
    (f"{CHECK} {'90' * 33}", "32 bytes", "one instruction"),
    (f"{CHECK} empty", "is a file", "--file"),
    (f"{CHECK} -", "not hex", "--file -"),
    (f"{CHECK} --file empty", "no input", "one instruction a line"),
    (f"{CHECK} --file absent", "absent", "No such file"),
    (f"{CHECK} --file .", "cannot read", "directory"),
    (f"{CHECK} --file binary", "not a text file", "UTF-8"),
    (f"{CHECK} --file huge", "256 MiB", "Split"),
    (f"{CHECK} --file wide", "wide:1: the line is longer", "one instruction"),
    ("map --arch x86_64 b4df", "--decoder is missing", "Usage"),
    ("map --arch x86_64 --decoder llvm b4", "does not decode b4", "whole instruction"),
    (f"{RUN} --mask 0101", "4 bits", "8 for each byte"),
    (f"{RUN} --mask 0101010z", "character 8", "0, 1, n or x"),
    (f"{RUN} --mask {'x' * 40}", "longer", "32 bits"),
    (f"{RUN} --strategy best", "best", "paper"),
    (f"{RUN} --strategy corpus", "no inputs", "--corpus"),
    (f"{RUN} --strategy random --corpus nop", "no use for --corpus", "Leave"),
    (f"{RUN} --corpus nop --mask 1xxxxxxx", "fits the mask", "byte order"),
    (f"{RUN} --jobs 0", "--jobs", "from 1"),
    (f"{RUN} --jobs 99999", "--jobs", "to 1024"),
    (f"{RUN} --seed -1", "--seed", "whole number"),
    (f"{RUN} --time soon", "--time", "seconds"),
    (f"{RUN} --max-inputs 1.5", "--max-inputs", "whole number"),
    (f"{RUN} --seed 1 --seed 2", "twice", "once"),
    (f"{RUN} extra", "extra", "Usage"),
    (f"run --arch x86_64 --out out --strategy sweep --mask {'x' * 64}", "64 bits", "Fix more"),
    ("run --arch aarch64 --out empty/run", "empty/run", "--out"),
    ("export out --format inputs", "out", "teasel run"),
    ("export out --format pdf", "pdf", "findings"),
    ("export out", "--format is missing", "findings"),
])
def test_a_mistake_is_named_and_leaves_nothing_behind(command, cause, mend):
    Path("empty").write_text("# nothing\n")
    Path("nop").write_text("1f2003d5\n")
    Path("binary").write_bytes(b"MZ\x90\x00\x03\x00")
    Path("wide").write_text("90" * 40000)
    with open("huge", "wb") as sparse:
        sparse.truncate(1 << 32)
    message = refusal(*shlex.split(command))
    assert cause in message and mend in message
    assert not Path("out").exists()


def test_no_assembler_at_all(tmp_path):
    message = refusal(*RUN.split(), env={**os.environ, "PATH": str(tmp_path)})
    assert "no assembler" in message and "binutils-aarch64-linux-gnu" in message


def test_a_package_that_an_old_release_lacks_is_named_with_its_first(tmp_path):
    listing = teasel("list", env={**os.environ, "PATH": str(tmp_path)}).stdout
    assert "install binutils-loongarch64-linux-gnu, on Debian 13 or later" in listing


@pytest.mark.parametrize("arch, options", [
    ("x86_64", []), ("aarch64", ["--asopt", "-EB,--frobnicate"])])
def test_a_wrong_assembler_gives_one_error(arch, options):
    message = refusal(*RUN.split(), "--as", assembler(arch, "GNU as"), *options)
    assert message.count("\n") == 1
    assert "does not work for aarch64" in message and "--as" in message
    assert not Path("out").exists()


def test_an_assembler_of_the_other_byte_order_is_caught():
    assembler("ppc64", "GNU as")
    assert "does not work for ppc64" in refusal("check", "--arch", "ppc64", "--asopt", "-mlittle",
                                                "4e800020")
