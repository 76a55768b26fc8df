"""The exports of one stored run, and runs that cannot be read."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from conftest import export, json_lines, refusal, require, summary, teasel

DECODERS = ["capstone", "gnu", "llvm"]


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stored")
    teasel("run", "--arch", "aarch64", "--strategy", "paper", "--max-inputs", 1500,
           "--decoders", require(*DECODERS), "--out", folder)
    return folder


def test_summary(stored):
    counts = summary(stored)
    assert (counts["arch"], counts["strategy"], counts["seed"]) == ("aarch64", "paper", 1)
    assert counts["decodes"] > counts["generated"] > counts["inputs"] == 1500
    assert counts["inputs"] >= counts["formats"] >= counts["unique_differences"] > 0
    assert counts["cpu_seconds"] > 0 and "causes" in counts
    for decoder in counts["decoders"]:
        assert sum(decoder["verdicts"].values()) == 1500


def test_inputs_are_sorted_and_can_go_to_a_file(stored):
    assert export(stored, "inputs", "--out", "inputs.txt") == ""
    inputs = Path("inputs.txt").read_text().split()
    assert inputs == sorted(set(inputs)) == export(stored, "inputs").split()
    assert len(inputs) == 1500


def test_findings_are_what_check_says_of_the_inputs(stored):
    checked = teasel("check", "--arch", "aarch64", "--decoders", require(*DECODERS), "--json",
                     "--file", "-", input=export(stored, "inputs"), status=(0, 1)).stdout
    expected = [record for record in json_lines(checked)
                if any(decoding["verdict"] != "correct" for decoding in record["decodings"])]
    findings = json_lines(export(stored, "findings"))
    assert sorted(findings, key=lambda record: record["hex"]) == expected
    assert len(findings) == summary(stored)["findings"] > 0


def test_fleece_files_share_out_all_reports(stored):
    export(stored, "fleece", "--out", "reports")
    text = Path("reports/all_reports.txt").read_text()
    assert text == export(stored, "fleece")
    header, *reports = text.splitlines()
    assert header == "capstone; gnu; llvm; bytes"
    assert len(reports) == summary(stored)["differences"]
    assert {len(report.split("; ")) for report in reports} == {4}
    filed = set()
    for path in Path("reports").glob("*/*.txt"):
        first, *lines = path.read_text().splitlines()
        assert first == header and path.parent.name in DECODERS
        filed.update(lines)
    assert filed == set(reports)
    rejected = Path("reports/capstone/returned_invalid.txt").read_text().splitlines()[1:]
    assert {line.split("; ")[0] for line in rejected} == {"invalid"}


def test_a_failed_write_is_an_error(stored):
    command = ["export", stored, "--format", "inputs", "--out"]
    assert "No space left" in refusal(*command, "/dev/full")
    assert "--out" in refusal(*command, "absent/inputs.txt")


@pytest.mark.parametrize("change, words", [
    ("PRAGMA user_version = 999", "newer Teasel"),
    ("PRAGMA application_id = 7", "not a Teasel run"),
    ("DROP TABLE batches", "damaged"),
    ("DELETE FROM run", "damaged"),
    ("UPDATE run SET summary = '{'", "damaged"),
    ("UPDATE run SET summary = '{}'", "damaged"),
    ("UPDATE batches SET records = substr(records, 1, 40)", "damaged"),
    ("UPDATE batches SET records = x''", "damaged"),
    ("DELETE FROM batches WHERE id = 1", "damaged"),
    ("DELETE FROM batches WHERE id = (SELECT max(id) FROM batches)", "damaged"),
])
def test_an_altered_run_is_refused(stored, change, words):
    shutil.copytree(stored, "copy")
    with closing(sqlite3.connect("copy/run.sqlite", isolation_level=None)) as database:
        database.execute(change)
    message = refusal("export", "copy", "--format", "inputs")
    assert "copy/run.sqlite" in message and words in message


@pytest.mark.parametrize("damage", [
    lambda data: b"", lambda data: b"not a database\n" * 100, lambda data: data[:len(data) // 2]])
def test_a_damaged_file_is_refused(stored, damage):
    Path("run.sqlite").write_bytes(damage((stored / "run.sqlite").read_bytes()))
    assert "damaged" in refusal("export", ".", "--format", "inputs")
