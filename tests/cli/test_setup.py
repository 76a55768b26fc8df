"""The scripts around the build: the choice of packages, with a fake apt, and CI's list of skips."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import ROOT

FAKES = {
    "apt-cache": "cat offered",
    "apt-get": 'for word; do grep -Fx -e "$word" offered; done >> installed; true',
    "dpkg-query": 'grep -qFx -e "$4" installed && echo installed',
    "sudo": '"$@"',
}
PACKAGES = """\
build    compiler              file:absent
witness  tool-1-dev|tool-2-dev file:absent
witness  tool-*-dev            file:absent
witness  rare                  file:absent
as       binutils-riscv64-linux-gnu file:absent
as       binutils-m68k-linux-gnu    file:absent
test     runner                file:absent
"""


def set_up(offered, **environment):
    for name, script in FAKES.items():
        Path(name).write_text(f"#!/bin/sh\n{script}\n")
        Path(name).chmod(0o755)
    Path("isa").symlink_to(ROOT / "isa")
    Path("scripts").mkdir()
    Path("scripts/setup.sh").symlink_to(ROOT / "scripts/setup.sh")
    Path("scripts/packages.txt").write_text(PACKAGES)
    Path("offered").write_text(offered.replace(" ", "\n") + "\n")
    Path("installed").touch()
    return subprocess.run(["sh", "scripts/setup.sh", "build"], capture_output=True, text=True,
                          env={"PATH": f"{Path.cwd()}:{os.environ['PATH']}", **environment})


def test_any_apt_installs_what_it_offers():
    result = set_up("compiler runner tool-2-dev tool-9-dev tool-10-dev", ONLY_ARCH="x86_64")
    assert Path("installed").read_text().split() == ["compiler", "tool-2-dev", "tool-10-dev"]
    assert result.returncode == 0 and result.stderr.endswith(": rare\n")


@pytest.mark.parametrize("arch, triples", [
    ("", ["riscv64", "m68k"]), ("m68k", ["m68k"]), ("rv32", ["riscv64"]), ("mine.ini", ["m68k"]),
    ("aarch64", [])])
def test_an_architecture_gets_only_its_own_assembler(arch, triples):
    Path("mine.ini").write_text("include = m68k.ini\n")
    set_up("compiler binutils-riscv64-linux-gnu binutils-m68k-linux-gnu", ONLY_ARCH=arch)
    assert Path("installed").read_text().split()[1:] == [
        f"binutils-{triple}-linux-gnu" for triple in triples]


def test_a_needed_package_that_apt_lacks_is_named():
    result = set_up("rare")
    assert result.returncode == 2 and result.stderr.endswith(": compiler\n")


@pytest.mark.parametrize("condition, unit_result, unlisted", [
    ("no-conda", "     OK", []),
    ("conda", "     OK", ["test_unpackaged_decoders:test_x: TEASEL_BINUTILS_PREFIX is not set"]),
    ("no-conda", "SKIPPED", ["unit:second: no tool"]),
])
def test_an_unlisted_skip_fails(condition, unit_result, unlisted):
    Path("tests.xml").write_text(
        '<testsuite><testcase classname="tests.cli.test_unpackaged_decoders" name="test_x">'
        '<skipped message="TEASEL_BINUTILS_PREFIX is not set"/></testcase></testsuite>')
    Path("Testing/Temporary").mkdir(parents=True)
    Path("Testing/Temporary/LastTest.log").write_text(
        "[ RUN      ] first\n[       OK ] first\n"
        f"[ RUN      ] second\nno tool\n[  {unit_result} ] second\n")
    result = subprocess.run([sys.executable, ROOT / ".ci/check_skips.py", ".", condition],
                            capture_output=True, text=True)
    assert [line.strip() for line in result.stderr.splitlines()[1:]] == unlisted
    assert result.returncode == len(unlisted)
