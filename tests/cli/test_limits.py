"""Each limit that docs/robustness.md states is the one that the program names when it refuses."""

import os
import re
import shlex
import struct
import subprocess
from pathlib import Path

import pytest
from conftest import ROOT, assembler, refusal, require

CHECK = "check --arch x86_64 --decoders gnu"
RUN = "run --arch x86_64 --decoders gnu --out out"
EXTERNALS = " ".join(f"--external d{number}=cat" for number in range(16))

# By the row of the page's table.
PAST_THE_LIMIT = {
    "One input": f"{CHECK} {'90' * 33}",
    "A line of a hex list": f"{CHECK} --file wide",
    "A hex list or a listing": f"{CHECK} --file /dev/zero",
    "The code in an ELF file, or a `--raw` file": f"{CHECK} --file huge.o",
    "The same, with `--address own`": f"{CHECK} --address own --file huge.o",
    "A baseline": f"{RUN} --baseline huge",
    "Stored answers": "recheck --arch x86_64 --decoders gnu --answers huge",
    "An architecture or dialect file": "check --arch ./huge 90",
    "A line of such a file": "check --arch ./wide 90",
    "Its includes": "check --arch ./loop 90",
    "Decoders in one command": f"{CHECK} {EXTERNALS} 90",
    "A decoder's name": f"{CHECK} --external {'n' * 65}=cat 90",
    "A line from `--external`": f"{CHECK} --external 'mine=cat /dev/zero' 90",
    "`--jobs`": f"{RUN} --jobs 1025",
    "Shards": f"{RUN} --strategy sweep --shard 0/65537",
}


def stated_limits():
    table = (ROOT / "docs/robustness.md").read_text().split("## Limits")[1].split("##")[0]
    return {what: limit.replace(",", "")
            for what, limit in re.findall(r"^\| (.*?) \| ([\d,]+(?: MiB)?)", table, re.M)}


def write_huge_object():
    """A sparse file whose first section, the code, has grown to 1 GiB."""
    subprocess.run([assembler("x86_64", "GNU as"), "-o", "huge.o"], input=b"nop\n", check=True)
    image = bytearray(Path("huge.o").read_bytes())
    sections, = struct.unpack_from("<Q", image, 0x28)
    struct.pack_into("<Q", image, sections + 64 + 32, 1 << 30)
    Path("huge.o").write_bytes(image)
    os.truncate("huge.o", 1 << 31)


@pytest.mark.parametrize("what, limit", stated_limits().items())
def test_the_stated_limit_is_refused_by_name(what, limit):
    require("gnu")
    Path("wide").write_text("90" * 40000)
    Path("loop").write_text("include = loop\n")
    Path("huge").touch()
    os.truncate("huge", 1 << 32)
    write_huge_object()
    assert re.search(rf"(of|to|than) {limit}\b", refusal(*shlex.split(PAST_THE_LIMIT[what])))
    assert not Path("out").exists()


def test_each_limit_is_stated():
    assert stated_limits().keys() == PAST_THE_LIMIT.keys()
