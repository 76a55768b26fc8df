"""A decoder's text stays text in every output. test_page.py has the same for the page."""

import json
import os
import re
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import awkward
import pytest
from conftest import PROGRAM, assembler, export, json_lines, oldest_llvm, require_bug, teasel, tool
from reported import (cause_of, dump_test_passes, lit_passes, reproduce, rewrite_causes, run_on,
                      run_with_awkward_decoder)


@pytest.fixture(scope="module")
def shared_run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("awkward")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        return folder / "run", run_with_awkward_decoder()


@pytest.fixture
def causes(shared_run, private_folders):
    folder, found = shared_run
    Path("run").symlink_to(folder)
    assert set(found) == set(awkward.ANSWERS)
    yield list(found.values())
    assert not Path("broken").exists()


def is_plain(text):
    """One answer has a million x's, and a text is cut at 255 bytes."""
    return re.fullmatch(r"[\t\n -~]*", text) and "x" * 256 not in text


def test_every_output_is_printable_and_cuts_a_long_text(causes):
    formats = re.findall(r"^  (\S+)", teasel("export", "run", status=2).stderr, re.M)
    assert {"markdown", "fleece", "baseline"} < set(formats)
    for kind in set(formats) - {"llvm-lit", "cstest", "gas", "answers"}:
        assert is_plain(export("run", kind)), kind
    assert is_plain(teasel("show", "run").stdout)
    for cause in causes:
        assert is_plain(teasel("show", "run", cause["id"]).stdout)


def test_json_and_xml_give_the_text_back(causes):
    findings = {record["hex"]: record for record in json_lines(export("run", "findings"))}
    failures = ElementTree.fromstring(export("run", "junit")).findall(".//failure")
    assert len(failures) == len(causes)
    for cause in causes:
        texts = {each["decoder"]: each["text"] for each in findings[cause["witness"]]["decodings"]}
        assert texts[cause["decoder"]] == cause["seen"]
        assert any(f"seen: {cause['seen']}\n" in failure.text for failure in failures)


def test_a_bug_report_has_it_only_as_code_and_its_command_shows_it(causes):
    for cause in causes:
        report = export("run", "markdown", "--cause", cause["id"])
        assert cause["seen"] in report
        prose = re.sub(r"\\.|(`+)(?!`).*?(?<!`)\1(?!`)", "", report, flags=re.S)
        assert not set(prose) & set("<`[|")
        assert f"1 {cause['seen'][:2]}" in reproduce(cause)


def test_upstream_tests_take_no_orders_from_it(causes):
    for cause in causes:
        test = export("run", "llvm-lit", "--cause", cause["id"])
        assert lit_passes(test, assembler("x86_64", "llvm-mc"))
        export("run", "gas", "--cause", cause["id"], "--out", "tests")
        assert dump_test_passes("x86_64", Path(f"tests/teasel-{cause['id']}.d"))


def test_fleece_files_keep_their_columns_and_their_folder(causes):
    export("run", "fleece", "--out", "a/b/reports")
    files = [path for path in Path("a").rglob("*") if path.is_file()]
    assert len(files) > 2
    for path in files:
        assert re.fullmatch(r"a/b/reports/([\w-]+/)?[a-z_]{1,61}\.txt", str(path))
        assert {line.count(";") for line in path.read_text().splitlines()} == {2 + len(causes)}


def test_a_baseline_is_read_back(causes):
    known = export("run", "baseline")
    Path("known.txt").write_text(known)
    Path("inputs.hex").write_text("90")
    teasel("run", "--arch", "x86_64", "--decoders", "gnu,llvm", *awkward.OPTIONS, "--strategy",
           "corpus", "--corpus", "inputs.hex", "--baseline", "known.txt", "--out", "gated")
    again = export("gated", "baseline")
    assert re.sub(r"#: keep \S+ nop 90\n", "", again) == known


def with_text_seen(cause, text):
    """No real decoder prints such a text, and only a real one's gets into its project's tests."""
    rewrite_causes(lambda record: json.loads(
        json.dumps(record).replace(cause["seen"], json.dumps(text)[1:-1])))


def test_a_wrong_text_gives_lit_no_orders():
    old = require_bug(oldest_llvm(), up_to="17")
    cause = cause_of(run_on("ppc32", [old, "gnu"], ["4377dc23"]), old, "wrong-text")
    with_text_seen(cause, awkward.LIT_ORDERS)
    test = export("run", "llvm-lit")
    assert test.count("RUN:") == 1 and "END." not in test and "CHECK:" not in test
    Path("echo-text").write_text(f"echo '{awkward.LIT_ORDERS}'")
    assert not lit_passes(test, "sh echo-text")
    assert lit_passes(test, tool(old.replace("llvm", "llvm-mc")))


def test_a_wrong_text_is_only_a_comment_to_cstest():
    cause = cause_of(run_on("ppc64", ["capstone", "gnu"], ["4c001020"]), "capstone", "wrong-text")

    def without_comments():
        return re.sub(r"(?m)^ *#.*", "", export("run", "cstest"))

    before = without_comments()
    with_text_seen(cause, '- "a": [b] # \\')
    assert '- "a": [b]' in export("run", "cstest") and without_comments() == before


@pytest.mark.parametrize("command", ["show run", "export run --format findings"])
def test_a_closed_pipe_ends_a_command_quietly(causes, command):
    reader, writer = os.pipe()
    os.close(reader)
    result = subprocess.run([PROGRAM, *command.split()], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert result.returncode != 0 and result.stderr == b""
