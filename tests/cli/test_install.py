"""An installation and the Debian package, used far from the source tree by someone not root."""

import json
import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

from conftest import PROGRAM, ROOT, inventory, require, teasel, tool

BUILD = PROGRAM.parent


@pytest.fixture
def place():
    """A folder that anyone may use, unlike pytest's."""
    with tempfile.TemporaryDirectory(prefix="teasel's ") as folder:
        os.chmod(folder, 0o777)
        yield Path(folder)


def output(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


def assert_does_its_job(prefix, place):
    for path in prefix.rglob("*"):
        assert not path.is_symlink()
    (place / "link").symlink_to(prefix / "bin" / "teasel")
    stranger = {"user": 65534, "group": 65534, "extra_groups": []} if os.geteuid() == 0 else {}
    as_stranger = dict(stranger, program=place / "link", cwd=place,
                       env={"PATH": "/usr/bin:/bin", "HOME": str(place)})
    teasel("add", "mine", "--adapter", "capstone", "--prefix", "/usr", "--arch", "ppc64",
           **as_stranger)
    (place / "inputs").write_text("4c001020\n")
    teasel("run", "--arch", "ppc64", "--blame", "mine", "--strategy", "corpus", "--corpus",
           "inputs", "--jobs", "1", "--out", "hunt", **as_stranger)
    cause = json.loads(teasel("export", "hunt", "--format", "causes", **as_stranger).stdout)
    assert (cause["decoder"], cause["verdict"]) == ("mine", "wrong-text")
    assert cause["id"] in (place / "hunt" / "report.html").read_text()


def test_an_installation_can_be_staged_and_moved(place):
    require("capstone", "gnu", "llvm")
    output(tool("cmake"), "--install", BUILD, "--prefix", "/opt/first place",
           env={**os.environ, "DESTDIR": str(place / "stage")})
    prefix = shutil.move(place / "stage/opt/first place", place / "second place")
    for name in ("share/man/man1/teasel.1", "share/bash-completion/completions/teasel",
                 "share/zsh/site-functions/_teasel", "include/teasel/decoder.h"):
        assert (prefix / name).is_file()
    assert_does_its_job(prefix, place)


def test_the_debian_package(place):
    require("capstone", "gnu", "llvm")
    tool("dpkg-deb")
    # dpkg-shlibdeps would take half a minute over LLVM's symbols.
    output(tool("cpack"), "-B", place, "-D", "CPACK_DEBIAN_PACKAGE_SHLIBDEPS=OFF", cwd=BUILD)
    package, = place.glob("teasel_*.deb")
    depends = set(re.findall(r"(?:^|, )([^ ,\n]+)", output("dpkg-deb", "-f", package, "Depends")))
    recommends = set(output("dpkg-deb", "-f", package, "Recommends").strip().split(", "))
    assert {"gcc", "libc6-dev"} <= depends
    assemblers = {os.path.realpath(entry["path"]) for entry in inventory()["assemblers"]
                  if entry["available"]}
    owners = re.findall(r"^([^:]+):", output("dpkg-query", "-S", *assemblers), re.M)
    assert owners and set(owners) <= depends | recommends

    output("dpkg-deb", "-x", package, place / "root")
    prefix = place / "root" / "usr"
    for name in "share/man/man1/teasel.1.gz", "share/zsh/vendor-completions/_teasel":
        assert (prefix / name).is_file()
    notice = (prefix / "share/doc/teasel/copyright").read_text()
    assert "General Public License" in notice and " Permission is hereby granted" in notice
    # Only an assertion's message may name a source file.
    mention = re.escape(os.fsencode(ROOT)) + rb"(?!/src/)"
    assert not re.search(mention, (prefix / "bin" / "teasel").read_bytes())
    assert_does_its_job(prefix, place)
