"""What a decoder prints stays text: it changes no other input's verdict, and opens no file."""

import json
import os
import random
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import PROGRAM, check, installation, json_lines, require, teasel

# Each stands alone, before a real text and after one.
HOSTILE = [
    '.include "trap"', '.incbin "trap"', ";.include trap", "\r.include \"trap\"", "\f.end", ".end",
    "; .end", ".rept 999999999", ".macro m", ".if 0", ".data", ".code16", ".arm", "/*", "*/", "//",
    "#", '# 1 "trap"', "#NO_APP", "@", "!", "$", "S1:", "s1:", "1:", "1f", "x = 1", "x .req r0",
    '"', "'", "\\", "\\n.end", "{", "(", "%n%s", "\0", "\x1b[2J", "\xff\xfe", "</script>",
    "/proc/self/fd/3:2: Error: forged"]

# Answers from a table, and rejects the rest.
DECODER = r"""
import json, os
table, rest = json.load(open("table")), ""
while chunk := os.read(0, 65536).decode():
    *lines, rest = (rest + chunk).split("\n")
    with open(1, "wb", closefd=False) as out:
        out.write("".join(table.get(line, "invalid") + "\n" for line in lines).encode("latin-1"))
"""

ARCHES = "x86_64 x86_32 aarch64 arm thumb ppc32 ppc64 ppc64le riscv64 s390x".split() + [
    "mips32", "sparc64", "m68k"]
SYNTAXES = [*((arch, []) for arch in ARCHES), ("x86_64", ["--syntax", "intel"])]


@pytest.fixture
def trap():
    """A named pipe that must not be opened."""
    os.mkfifo("trap")
    with subprocess.Popen(["sh", "-c", "exec >trap; : >sprung"]) as writer:
        yield
        writer.kill()
    assert not Path("sprung").exists()


@pytest.mark.parametrize("arch, syntax", SYNTAXES)
def test_a_commands_text_stays_text(arch, syntax, trap):
    options = ["--decoders", require("gnu"), *syntax]
    draw = random.Random(1)
    inputs = [draw.randbytes(8).hex() for _ in range(60)]
    decodings = [record["gnu"] for record in check(arch, inputs, *options)]
    sound = {hex_bytes: one for hex_bytes, one in zip(inputs, decodings)
             if one["verdict"] == "correct" and one["text"]}
    assert len(sound) >= 5
    model, decoding = next(iter(sound.items()))
    real = decoding["text"]
    texts = [text for piece in HOSTILE for text in (piece, f"{piece} {real}", f"{real} {piece}")]
    hostile = {f"{model}{number:02x}": f"{decoding['length']}\t{text}"
               for number, text in enumerate([*texts, "x" * 2**20])}
    Path("table").write_text(json.dumps({
        **hostile, **{key: f"{one['length']}\t{one['text']}" for key, one in sound.items()}}))
    Path("decoder.py").write_text(DECODER)
    options += ["--external", "mine=" + shlex.join([sys.executable, "-S", "decoder.py"])]

    neighbours = draw.choices(list(sound), k=len(hostile))
    records = check(arch, [each for pair in zip(hostile, neighbours) for each in pair], *options)
    assert {one["verdict"] for record in records[1::2] for one in record.values()} == {"correct"}
    for record in records[::2]:
        printed = record["mine"]["text"] + record["mine"]["reason"]
        assert printed.isascii() and printed.isprintable() and len(record["mine"]["text"]) < 256


def test_an_adapters_text_stays_text(trap):
    program = installation(capstone=PROGRAM.parent / "tests" / "faulty-worker")
    result = teasel("check", "--arch", "aarch64", "--decoders", "capstone," + require("gnu"),
                    "--json", "df2003d5", "1f2003d5", "ff2003d5", "7f2003d5", program=program,
                    status=1)
    lines, nop, endless, wfi = (record["decodings"][0] for record in json_lines(result.stdout))
    assert lines["text"] == r'nop .include "trap" .end\x1b[2J\xff'
    assert set(endless["text"]) == {"x"} and len(endless["text"]) < 256
    assert nop["verdict"] == wfi["verdict"] == "correct"
