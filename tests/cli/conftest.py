"""Runs the built program as a user would. TEASEL names it; the default is build/teasel."""

import functools
import json
import os
import re
import shutil
import subprocess
import time
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = Path(os.environ.get("TEASEL", ROOT / "build" / "teasel"))
BLAMES = {"wrong-text", "wrong-length", "accepts-invalid", "rejects-valid", "crash", "hang",
          "wrong-details"}
# Beside a decoder that rejects everything, each ISA rule that applies shows in a reason.
REJECTER = ["--external", "none=sed -u s/.*/invalid/"]


bulky = pytest.mark.skipif(
    "-sanitize" in PROGRAM.parent.name,
    reason="under the sanitizers, smaller tests run the same code")


def teasel(*arguments, status=0, program=PROGRAM, **options):
    """Runs a command and checks its exit status: a number, or a tuple of those allowed."""
    result = subprocess.run([program, *map(str, arguments)], capture_output=True, text=True,
                            timeout=600, **options)
    allowed = status if isinstance(status, tuple) else (status,)
    assert result.returncode in allowed, result.stderr + result.stdout[-300:]
    return result


def refusal(*arguments, **options):
    """Runs a command that must fail cleanly, and returns its message."""
    result = teasel(*arguments, status=2, **options)
    assert result.stdout == ""
    return result.stderr


def wait_until(condition):
    """The limit is only there so that a fault fails the test and does not hang it."""
    deadline = time.monotonic() + 300
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def json_lines(text):
    return [json.loads(line) for line in text.splitlines()]


def check(arch, inputs, *options):
    """For each input, its decodings by decoder name."""
    result = teasel("check", "--arch", arch, "--json", "--file", "-", *options,
                    input="\n".join(inputs), status=(0, 1))
    return [{decoding["decoder"]: decoding for decoding in record["decodings"]}
            for record in json_lines(result.stdout)]


def export(folder, kind, *options):
    return teasel("export", folder, "--format", kind, *options).stdout


def summary(folder):
    return json.loads(export(folder, "summary"))


@functools.lru_cache(maxsize=None)
def inventory():
    return json.loads(teasel("list", "--json").stdout)


@functools.lru_cache(maxsize=None)
def commands():
    """The examples in each command's help, by its name."""
    names = re.findall(r"^  (\w+) ", teasel("--help").stdout, re.M)
    return {name: teasel(name, "--help").stdout.split("Examples:\n")[1] for name in names}


def require(*decoders):
    """Skips the test, saying why, unless these decoders are there. Returns them for --decoders."""
    present = {name for decoder in inventory()["decoders"] if decoder["available"]
               for name in (decoder["name"], decoder["adapter"])}
    for name in decoders:
        if name not in present:
            pytest.skip(f"the decoder {name} is not installed")
    return ",".join(decoders)


def version_of(decoder):
    """As a tuple of numbers. Skips the test, saying why, if the decoder is absent."""
    require(decoder)
    text = next(entry["version"] for entry in inventory()["decoders"] if entry["name"] == decoder
                or (entry["adapter"] == decoder and entry["default"]))
    return tuple(map(int, re.findall(r"\d+", text)))


def is_up_to(decoder, version):
    last = tuple(map(int, version.split(".")))
    return version_of(decoder)[:len(last)] <= last


def require_bug(decoder, up_to):
    """Skips the test, saying why, after the last version that is known to have its bug."""
    if not is_up_to(decoder, up_to):
        pytest.skip(f"it needs a bug that {decoder} is known to have only up to version {up_to}")
    return decoder


def oldest_llvm():
    require("llvm")
    return min((entry["name"] for entry in inventory()["decoders"] if entry["adapter"] == "llvm"),
               key=version_of)


def tool(name):
    """The path of a program. Skips the test, saying why, if it is absent."""
    return shutil.which(name) or pytest.skip(f"{name} is not installed")


def assembler(arch, name):
    """The path of "GNU as" or "llvm-mc". Skips the test, saying why, if it is absent."""
    path, = (entry["path"] for entry in inventory()["assemblers"]
             if (entry["arch"], entry["name"]) == (arch, name))
    return path or pytest.skip(f"{name} for {arch} is not installed")


def installation(**workers):
    """Copies the program, with some workers replaced or, for None, absent. Returns the copy."""
    root = Path("installation").resolve()
    folder = root / "libexec" / "teasel"
    folder.mkdir(parents=True)
    (root / "share").symlink_to(PROGRAM.parent / "share")
    built = {path.name: path for path in (PROGRAM.parent / "libexec" / "teasel").iterdir()}
    for name, path in {**built, **workers}.items():
        if path:
            (folder / name).symlink_to(path)
    return shutil.copy(PROGRAM, root)


def with_faulty_capstone():
    """A program whose Capstone has the faults of tests/adapters/faulty_capstone.c."""
    require("capstone")
    return installation(capstone=PROGRAM.parent / "tests" / "faulty-capstone")


@pytest.fixture(autouse=True)
def private_folders(tmp_path, monkeypatch):
    """Keeps each test away from the user's own files."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data-home"))
