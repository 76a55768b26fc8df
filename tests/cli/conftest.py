"""Runs the built program as a user would. TEASEL names it; the default is build/teasel."""

import functools
import json
import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = Path(os.environ.get("TEASEL", ROOT / "build" / "teasel"))
BLAMES = {"wrong-text", "wrong-length", "accepts-invalid", "rejects-valid", "crash", "hang"}


def teasel(*arguments, status=0, **options):
    """Runs a command and checks its exit status: a number, or a tuple of those allowed."""
    result = subprocess.run([PROGRAM, *map(str, arguments)], capture_output=True, text=True,
                            timeout=600, **options)
    allowed = status if isinstance(status, tuple) else (status,)
    assert result.returncode in allowed, result.stderr + result.stdout[-2000:]
    return result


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


def require(*decoders):
    """Skips the test, saying why, unless these decoders are there. Returns them for --decoders."""
    present = {name for decoder in inventory()["decoders"] if decoder["available"]
               for name in (decoder["name"], decoder["adapter"])}
    for name in decoders:
        if name not in present:
            pytest.skip(f"the decoder {name} is not installed")
    return ",".join(decoders)


@pytest.fixture(autouse=True)
def private_folders(tmp_path, monkeypatch):
    """Keeps each test away from the user's own files."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data-home"))
