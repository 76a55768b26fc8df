"""The example external decoder, against the real iced-x86 from npm."""

import os
import shlex
import shutil
import subprocess

import pytest

from conftest import ROOT, bulky, check, require, teasel

SOUND = {
    "x86_64": ["4801d8", "488b0510000000", "e8f0ffffff", "7405", "ffe0", "f00100", "f348ab",
               "d94508", "c5fd740e", "62f17c482917", "0fb607", "06"],
    "x86_32": ["01d8", "8b4510", "e8f0ffffff", "06", "c3"],
}


@pytest.fixture(scope="module")
def iced(tmp_path_factory):
    if not shutil.which("npm"):
        pytest.skip("npm is not installed")
    folder = tmp_path_factory.mktemp("iced")
    for name in "decode.js", "package.json", "package-lock.json":
        shutil.copy(ROOT / "examples/iced-x86" / name, folder)
    npm = subprocess.run(["npm", "ci", "--omit=dev", "--ignore-scripts", "--prefer-offline"],
                         cwd=folder, capture_output=True, text=True)
    if npm.returncode and not os.environ.get("CI"):
        pytest.skip("npm cannot fetch iced-x86: " + npm.stderr[:200])
    assert npm.returncode == 0, npm.stderr
    return ["--external", "iced=" + shlex.join(["node", str(folder / "decode.js")])]


@bulky
def test_iced_is_judged_and_is_a_witness(iced):
    witnesses = require("gnu", "capstone")
    for arch, inputs in SOUND.items():
        for syntax in "att", "intel":
            records = check(arch, inputs, "--syntax", syntax, "--decoders", witnesses, *iced)
            assert [r["iced"] for r in records if r["iced"]["verdict"] != "correct"] == []
            assert ("%" in records[0]["iced"]["text"]) == (syntax == "att")
    [record] = check("x86_64", ["663e97"], "--decoders", witnesses, *iced)
    assert record["iced"]["verdict"] == "correct" and "%di" in record["iced"]["text"]
    result = teasel("check", "--arch", "aarch64", *iced, "2000028b", status=2)
    assert "decodes only x86_64" in result.stderr


@bulky
def test_iced_is_right_at_an_address_under_protocol_2(iced):
    records = check("x86_64", SOUND["x86_64"], "--decoders", require("gnu", "capstone"), *iced,
                    "--decoder-option", "iced:protocol=2", "--address", "0xffffffff80001000")
    assert [r["iced"] for r in records if r["iced"]["verdict"] != "correct"] == []
    assert records[2]["iced"]["text"].lower() == "call 0xffffffff80000ff5"


@bulky
def test_iced_gives_details_that_execution_bears_out(iced):
    records = check("x86_64", SOUND["x86_64"], "--decoders", require("gnu", "zydis"), *iced,
                    "--decoder-option", "iced:protocol=2", "--details", "--execute")
    assert [r["iced"] for r in records if r["iced"]["verdict"] != "correct"] == []
    assert records[2]["iced"]["details"] == {
        "reads": ["rsp"], "writes": ["rsp"], "memory": [{"access": "w", "size": 8}],
        "flow": ["call"], "target": "0xfffffffffffffff5"}
