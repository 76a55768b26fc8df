"""The command line of Fleece, the paper's tool."""

from pathlib import Path

import pytest

from conftest import export, require, summary, teasel


def fleece(*arguments, **options):
    decoders = require("gnu", "llvm", "capstone")
    return teasel("-arch=ppc_64", "-decoders=" + decoders, "--jobs=1", *arguments, **options)


def test_random_inputs_give_the_report_files():
    result = fleece("-rand", "-n=500", "-seed=7", "-o=out", "-asopt=-mregnames,-many", "-bytes")
    run = summary("out")
    assert (run["arch"], run["strategy"], run["seed"], run["generated"]) == (
        "ppc64", "random", 7, 500)
    header, *reports = Path("out/all_reports.txt").read_text().splitlines()
    assert header == "gnu; llvm; capstone; bytes"
    assert reports and all(line.count("; ") == 3 for line in reports)
    assert Path("out/capstone/returned_invalid.txt").read_text().startswith(header)
    assert export("out", "inputs") in result.stdout


def test_seeds_are_counted_and_masked():
    fleece("-n=20", "-mask=001110" + "x" * 26, "--max-inputs=50")
    inputs = export("fleece-reports", "inputs").split()
    assert summary("fleece-reports")["strategy"] == "paper"
    assert inputs and all(int(word, 16) >> 26 == 0b001110 for word in inputs)


def test_a_run_without_a_valid_seed_says_why_it_is_empty():
    assert "-n=1 counts random seeds" in fleece("-n=1", "-mask=000001" + "0" * 26).stderr
    assert summary("fleece-reports")["inputs"] == 0


@pytest.mark.parametrize("argument, message", [
    ("-no-norm", "cannot be honoured"),
    ("-t", "unknown option '-t'"),
    ("-n=many", "whole number"),
    ("-o", "-o=VALUE"),
    ("-rand=1", "takes no value"),
    ("-arch=ppc", "twice"),
    ("-as=/nowhere/as", "/nowhere/as")])
def test_what_cannot_be_honoured_is_refused(argument, message):
    assert message in fleece(argument, status=2).stderr
    assert not Path("fleece-reports").exists()
