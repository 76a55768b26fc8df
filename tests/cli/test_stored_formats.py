"""Each folder of tests/fixtures holds files as one release stored them. Never remake or edit one:
a new format gets a new folder, and every later release must open them all."""

import os
import shutil
from pathlib import Path

import pytest

from conftest import ROOT, check, export, json_lines, require, summary, teasel

FORMATS = ["baseline", "junit", "markdown", "llvm-lit", "cstest", "fleece"]


@pytest.fixture(autouse=True, params=sorted((ROOT / "tests/fixtures").iterdir()),
                ids=lambda folder: folder.name)
def stored_files(request, private_folders):
    shutil.copytree(request.param, ".", dirs_exist_ok=True)


def holds(new, old):
    """Later releases may add members to a JSON object."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


def assert_exports_as_stored(folder, *kinds):
    assert export(folder, "inputs") == Path("run/inputs.txt").read_text()
    for kind in kinds:
        stored = json_lines(Path(f"run/{kind}.txt").read_text())
        assert stored and holds(json_lines(export(folder, kind)), stored), kind


def test_a_run_opens_whole():
    assert_exports_as_stored("run", "findings", "causes", "summary")
    ids = [cause["id"] for cause in json_lines(export("run", "causes"))]
    teasel("report", "run")
    for text in teasel("show", "run").stdout, Path("run/report.html").read_text():
        assert all(cause in text for cause in ids)
    assert all(export("run", kind) for kind in FORMATS)


def test_a_stopped_run_opens():
    assert summary("stopped")["ending"] == "time"
    assert export("stopped", "inputs") == Path("stopped/inputs.txt").read_text() != ""


def test_shards_merge():
    teasel("merge", "--out", "merged", "shard-0", "shard-1")
    assert_exports_as_stored("merged", "findings", "causes")


def test_a_baseline_and_an_old_run_still_know_their_bugs():
    Path("inputs.hex").write_text(Path("run/inputs.txt").read_text())
    teasel("run", "--arch", "ppc64", "--decoders", require("capstone", "gnu", "llvm-14"),
           "--strategy", "corpus", "--corpus", "inputs.hex", "--baseline", "baseline.txt",
           "--out", "today")
    comparison, = json_lines(teasel("diff", "run", "today", "--json").stdout)
    assert comparison["unchanged"] and not comparison["new"] and not comparison["fixed"]


def test_a_registered_build_is_made_again():
    require("capstone")
    folder = Path(os.environ["XDG_DATA_HOME"]) / "teasel/decoders/mine"
    folder.mkdir(parents=True)
    shutil.copy("recipe.ini", folder)
    answers, = check("ppc64", ["38600001"], "--decoders", "mine")
    assert answers["mine"]["text"] == "li r3, 1"
