"""Each folder of tests/fixtures holds files as one release stored them. Never remake or edit one:
a new format gets a new folder, from scripts/make-fixture.sh, and every later release must open
them all."""

import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from conftest import ROOT, check, export, json_lines, refusal, require, summary, teasel

FORMATS = ["baseline", "junit", "markdown", "llvm-lit", "cstest", "fleece"]


@pytest.fixture(autouse=True, params=sorted((ROOT / "tests/fixtures").iterdir()),
                ids=lambda folder: folder.name)
def stored_files(request, private_folders):
    shutil.copytree(request.param, ".", dirs_exist_ok=True)
    return int(request.param.name)


def format_of(folder):
    with closing(sqlite3.connect(Path(folder, "run.sqlite"))) as database:
        return database.execute("PRAGMA user_version").fetchone()[0]


def holds(new, old):
    """Later releases may add members to a JSON object."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


def assert_exports_as_stored(folder, original, *kinds):
    assert export(folder, "inputs") == Path(original, "inputs.txt").read_text()
    for kind in kinds:
        stored = json_lines(Path(original, f"{kind}.txt").read_text())
        assert stored and holds(json_lines(export(folder, kind)), stored), kind


def test_each_run_opens_whole(stored_files):
    runs = [path.parent for path in Path().glob("*/causes.txt")]
    assert Path("run") in runs
    for run in runs:
        assert format_of(run) == stored_files
        assert_exports_as_stored(run, run, "findings", "causes", "summary")
        ids = [cause["id"] for cause in json_lines(export(run, "causes"))]
        teasel("report", run)
        for text in teasel("show", run).stdout, (run / "report.html").read_text():
            assert all(cause in text for cause in ids)
    assert all(export("run", kind) for kind in FORMATS)


def test_a_stopped_run_opens():
    assert summary("stopped")["ending"] == "time"
    assert export("stopped", "inputs") == Path("stopped/inputs.txt").read_text() != ""


def test_a_stopped_run_is_not_resumed_and_loses_nothing():
    before = Path("stopped/run.sqlite").read_bytes()
    require(*(decoder["name"] for decoder in summary("stopped")["decoders"]))
    assert "cannot resume" in refusal("run", "--resume", "--out", "stopped")
    assert Path("stopped/run.sqlite").read_bytes() == before


def test_shards_merge(stored_files):
    teasel("merge", "--out", "merged", "shard-0", "shard-1")
    assert_exports_as_stored("merged", "run", "findings", "causes")
    assert export("merged", "baseline").startswith(f"#: teasel-baseline {stored_files} ")


def test_shards_of_two_formats_do_not_merge():
    version = 2 if format_of("shard-1") == 1 else 1
    with closing(sqlite3.connect("shard-1/run.sqlite")) as database:
        database.execute(f"PRAGMA user_version = {version}")
    assert "different releases" in refusal("merge", "--out", "merged", "shard-0", "shard-1")


def test_a_baseline_and_an_old_run_still_know_their_bugs():
    Path("inputs.hex").write_text(Path("run/inputs.txt").read_text())
    output = teasel("run", "--arch", "ppc64", "--decoders", require("capstone", "gnu", "llvm-14"),
                    "--strategy", "corpus", "--corpus", "inputs.hex", "--baseline", "baseline.txt",
                    "--out", "today").stdout
    assert "Fixed causes that blame a decoder: none" in output
    for old, new in ("run", "today"), ("today", "run"), ("run", "run"):
        comparison, = json_lines(teasel("diff", old, new, "--json").stdout)
        assert comparison["unchanged"] and not comparison["new"] and not comparison["fixed"]


def test_a_registered_build_is_made_again():
    require("capstone")
    folder = Path(os.environ["XDG_DATA_HOME"]) / "teasel/decoders/mine"
    folder.mkdir(parents=True)
    shutil.copy("recipe.ini", folder)
    answers, = check("ppc64", ["38600001"], "--decoders", "mine")
    assert answers["mine"]["text"] == "li r3, 1"
