"""run --baseline, diff, and the formats baseline and junit."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest

import toy
from conftest import (PROGRAM, ROOT, assembler, export, json_lines, oldest_llvm, refusal, require,
                      require_bug, teasel)

# Primary opcodes 0 to 15, which hold the toy's three instructions.
SEARCH = ["--strategy", "random", "--mask", "00nnnnxx", "--max-inputs", 2000, "--jobs", 1]
MULLI, SUBFIC, ADDIC = "1c64fffb", "20640005", "30650001"


@pytest.fixture(autouse=True)
def needs_powerpc():
    require("gnu")
    assembler("ppc64", "GNU as")


def corpus(*inputs):
    Path("inputs.txt").write_text("\n".join(inputs))
    return ["--strategy", "corpus", "--corpus", "inputs.txt", "--jobs", 1]


def run(out, options, inputs=(MULLI, SUBFIC, ADDIC)):
    teasel("run", "--out", out, *options, *corpus(*inputs))
    return out


def make_baseline(options):
    Path("known.txt").write_text(export(run("old", options), "baseline"))
    return Path("known.txt").read_text()


def gate(options, search=None, status=0):
    """The printed lines of each group of causes. The run is left in `gated`."""
    shutil.rmtree("gated", ignore_errors=True)
    output = teasel("run", "--out", "gated", "--baseline", "known.txt", *options,
                    *(search or corpus(MULLI, SUBFIC, ADDIC)), status=status).stdout
    assert output.startswith("New causes")
    return {group.split()[0]: group.partition("\n")[2] for group in output.split("\n\n")[:3]}


@pytest.mark.parametrize("version, others, status", [(1, 41, 0), (1, 2, 1), (2, 41, 1)])
def test_a_part_of_a_wide_cause_of_format_1_is_not_new(version, others, status):
    """The old cause's example is in one mnemonic, and today's fault in another too."""
    known = make_baseline(toy.options("swapped"))
    known = re.sub(r"baseline 2", f"baseline {version}", known)
    Path("known.txt").write_text(re.sub(r'(swaps operands.*)"', rf'\1 and {others} more"', known))
    groups = gate(toy.options("swapped", "swapped-too"), status=status)
    assert ("swaps operands" in groups["New"]) == bool(status)
    gate(toy.options("swapped", "unsigned"), status=1)


def entries(text):
    return [line for line in text.splitlines() if not line.startswith("#")]


def test_a_baseline_has_one_sorted_line_for_each_cause():
    lines = entries(make_baseline(toy.options("unsigned", "swapped")))
    causes = json_lines(export("old", "causes"))
    assert lines == sorted(lines) and len(lines) == len(causes) == 2
    for cause in causes:
        line, = (line for line in lines if cause["id"] in line)
        assert line.startswith("toy wrong-text ") and f" {cause['witness']}:" in line


@pytest.mark.parametrize("faults", [(), ("unsigned", "swapped")])
def test_another_seed_finds_nothing_new(faults):
    teasel("run", "--out", "old", *toy.options(*faults), *SEARCH)
    teasel("export", "old", "--format", "baseline", "--out", "known.txt")
    groups = gate(toy.options(*faults), [*SEARCH, "--seed", 2])
    assert groups["New"] == groups["Fixed"] == ""


@pytest.mark.parametrize("fault, mnemonic", [("swapped", "subfic"), ("rejects", "addic")])
def test_a_new_fault_fails_the_run_and_is_named(fault, mnemonic):
    make_baseline(toy.options("unsigned"))
    groups = gate(toy.options("unsigned", fault), status=1)
    assert mnemonic in groups["New"] and "mulli" not in groups["New"] and not groups["Fixed"]


def test_a_new_cause_that_blames_nobody_is_shown_but_passes():
    make_baseline(toy.options())
    output = teasel("run", "--out", "gated", "--baseline", "known.txt", *toy.options(),
                    *corpus("7c642850")).stdout
    assert re.search(r"nobody: .* 1 new.\n.* unsupported .*subf", output)


def test_a_fixed_cause_is_listed_with_its_line():
    lines = make_baseline(toy.options("unsigned", "swapped")).splitlines()
    fixed, = gate(toy.options("unsigned"))["Fixed"].splitlines()
    assert "subfic" in lines[int(re.search(r"\(line (\d+)\)", fixed)[1]) - 1]
    assert "subfic" not in "".join(entries(export("gated", "baseline")))


def test_a_run_that_misses_a_cause_neither_fixes_nor_forgets_it():
    known = make_baseline(toy.options("unsigned"))
    assert gate(toy.options("unsigned"), corpus(ADDIC))["Fixed"] == ""
    assert export("gated", "baseline") == known


def test_an_old_example_does_not_vouch_for_a_new_bug_that_hits_it():
    make_baseline(toy.options("unsigned"))
    groups = gate(toy.options("unsigned", "misnamed"), corpus(ADDIC), status=1)
    assert "an old example shows it" in groups["New"] and groups["Fixed"] == ""
    Path("known.txt").write_text(export("gated", "baseline"))
    gate(toy.options("unsigned", "misnamed"))


def test_other_names_witnesses_and_ids_make_nothing_new():
    known = make_baseline(toy.options("unsigned", "swapped"))
    Path("known.txt").write_text(re.sub(r' \w{12} "[^"]*"', ' 000000000000 "stale"', known))
    options = toy.options("unsigned", "swapped", name="mine", witnesses=require("llvm", "capstone"))
    assert gate(options) == {"New": "", "Fixed": "", "Unchanged": ""}


def test_a_dispute_that_better_witnesses_settle_is_not_new():
    known = make_baseline(toy.options("unsigned"))
    Path("known.txt").write_text(re.sub(r'wrong-text \w{12} "[^"]*"', 'disputed 000000000000 ""',
                                        known))
    assert gate(toy.options("unsigned"))["New"] == ""


def test_a_bug_of_the_previous_build_is_not_new():
    Path("known.txt").write_text("")
    previous = ["--external", toy.options("unsigned", name="released")[5], "--previous", "released"]
    groups = gate([*toy.options("unsigned", "swapped"), *previous], status=1)
    assert "subfic" in groups["New"] and "mulli" not in groups["New"]
    assert "mulli" in groups["Unchanged"]


@pytest.mark.parametrize("edit", [
    lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    lambda text: text.encode("utf-16"),
    lambda text: text.replace("\n", "  # don't \"fix\" \xe9\n\n").encode("latin-1"),
    lambda text: (text + text).replace(" ", "\t").encode(),
    lambda text: "\n".join(sorted(text.splitlines(), reverse=True)).encode(),
    lambda text: f'toy wrong-text 000000000000 "by hand" {MULLI.upper()}'.encode(),
])
def test_an_edited_baseline_is_read(edit):
    Path("known.txt").write_bytes(edit(make_baseline(toy.options("unsigned"))))
    assert gate(toy.options("unsigned"))["Fixed"] == ""


def test_comments_and_other_decoders_lines_reach_the_next_baseline():
    known = re.sub(r"#: keep .*\n", "", make_baseline(toy.options("unsigned", "swapped")))
    *heading, mulli, subfic = sorted(known.splitlines(),
                                     key=lambda line: ("subfic" in line, "mulli" in line))
    other = 'other crash 000000000000 "a # in a title" 00'
    stale = re.sub(r" \w{12} ", " 000000000000 ", mulli, count=1)
    Path("known.txt").write_text("\n".join(
        ["# About the file.", *heading, "# Filed.", f"{stale}  # It's \"hard\".", "# Soon fixed.",
         subfic, "# Not tested here.", other]))
    expected = [*heading, "# About the file.", "", "# Not tested here.", other, "# Filed.",
                "# It's \"hard\".", mulli]
    for _ in range(2):
        gate(toy.options("unsigned"))
        teasel("export", "gated", "--format", "baseline", "--out", "known.txt")
        written = re.sub(r"#: keep .*\n", "", Path("known.txt").read_text())
        assert written.rstrip().splitlines() == expected


@pytest.mark.parametrize("text, message", [
    ("# fine\n\n1c64fffb\n", "known.txt:3: this is not a cause"),
    ('toy wrong 000000000000 "" 00', "known.txt:1: 'wrong' is not the verdict"),
    ('toy crash 0000 "" 00', "'0000' is not an id"),
    ('toy crash 000000000000 "" 00 0x0', "'0x0' is not an input"),
    ('toy crash 000000000000 "" 00:12', "'00:12' is not an input"),
    ('toy crash 000000000000 "open 00', "a quote"),
    ("#: teasel-baseline 3 ppc64", "newer Teasel"),
    ("#: teasel-baseline 1 aarch64", "a baseline for aarch64"),
    ("#: teasel-baseline 1 ppc64\n#: teasel-baseline 1 ppc32", "known.txt:2: a baseline for anot"),
    ('other crash 000000000000 "" 00', "none of the decoders under test"),
])
def test_a_bad_baseline_is_refused_before_the_run(text, message):
    Path("known.txt").write_text(text)
    assert message in refusal("run", *toy.options(), "--baseline", "known.txt", "--out", "gated")
    assert not Path("gated").exists()


def test_junit_fails_only_what_is_new_and_keeps_text_as_text():
    make_baseline(toy.options("unsigned", "swapped"))
    assert len(ElementTree.fromstring(export("old", "junit")).findall(".//failure")) == 2
    gate(toy.options("unsigned", "markup"), status=1)
    suite, = ElementTree.fromstring(export("gated", "junit"))
    assert [suite.get(key) for key in ("tests", "failures", "skipped")] == ["4", "1", "1"]
    assert len(suite) == 4 and '"]]>&' in suite.find("*/failure").text


def blocks_of_the_manual(kind):
    return re.findall(rf"```{kind}\n(.*?)```", (ROOT / "docs" / "ci.md").read_text(), re.DOTALL)


def shell(script):
    path = f"{PROGRAM.parent}:{os.environ['PATH']}"
    return subprocess.run(["sh", "-ec", script], env={**os.environ, "PATH": path, "PREFIX": "/usr"},
                          stdout=subprocess.PIPE, text=True)


def test_the_recipe_in_the_manual():
    require("capstone")
    store, recheck, once, on_each_change = blocks_of_the_manual("sh")

    def status(script):
        shutil.rmtree("teasel-run", ignore_errors=True)
        return shell(script.replace("teasel run", "teasel run --max-inputs 400")).returncode

    assert status(store) == 0 and status(recheck) == 0
    assert status(once) == 0 and status(on_each_change) == 0
    assert not ElementTree.parse("teasel.xml").findall(".//failure")
    Path("teasel-baseline.txt").write_text("")
    assert status(on_each_change) == 1
    assert ElementTree.parse("teasel.xml").findall(".//failure")


def test_the_diff_in_the_manual():
    require("capstone", "llvm-22")
    old = require_bug(oldest_llvm(), up_to="17")
    example, = blocks_of_the_manual("console")
    script = "\n".join(re.findall(r"^\$ (.*)", example, re.M)).replace("llvm-14", old)
    result = shell(script.replace(" --out", f" {' '.join(map(str, corpus('4377dc23')))} --out"))
    assert result.returncode == 0
    assert re.search(r"Fixed .*: 1\n.* llvm .* positive when it is negative", result.stdout)


def diff(*arguments, status):
    result = json.loads(teasel("diff", "--json", *arguments, status=status).stdout)
    return {group: [re.findall(r"`(\w+)`", cause["title"])[-1] for cause in result[group]]
            for group in ("new", "fixed", "unchanged")}


def test_diff_sorts_the_causes_without_the_old_build(monkeypatch):
    shutil.copy(toy.__file__, "gone.py")
    run("old", [word.replace(toy.__file__, "gone.py")
                for word in toy.options("unsigned", "swapped", name="before")])
    os.rename("gone.py", "here.py")
    run("new", [word.replace(toy.__file__, "here.py")
                for word in toy.options("unsigned", "rejects", name="after")])
    os.mkdir("elsewhere")
    monkeypatch.chdir("elsewhere")
    assert diff("../old", "../new", status=1) == {
        "new": ["addic"], "fixed": ["subfic"], "unchanged": ["mulli"]}
    assert "Compared before" in teasel("diff", "../old", "../new", status=1).stdout
    assert diff("../new", "../new", status=0)["new"] == []


def test_diff_pairs_as_the_user_says():
    run("old", toy.options("unsigned"))
    run("new", ["--arch", "ppc64", "--decoders", "gnu"])
    assert "--pair OLD=NEW" in refusal("diff", "old", "new")
    assert "'llvm', which the new run did not" in refusal("diff", "old", "new", "--pair=toy=llvm")
    assert diff("old", "new", "--pair", "toy=gnu", status=0)["fixed"] == ["mulli"]


def test_diff_refuses_runs_that_it_cannot_compare():
    options = [word + " $(cat faults)" if word.startswith("toy=") else word
               for word in toy.options()]
    Path("faults").write_text("unsigned")
    run("new", options)
    run("other", ["--arch", "ppc32", "--decoders", "gnu"])
    assert "--arch ppc32" in refusal("diff", "other", "new")
    Path("faults").write_text("")
    assert "have changed since new was run" in refusal("diff", "new", "new")


def test_a_lost_instruction_fails_until_it_is_accepted():
    assert "#: keep toy subfic 20640005\n" in make_baseline(toy.options())
    lost = gate(toy.options("loses-subfic"), corpus(MULLI), status=1)["Instructions"]
    assert lost.split() == ["toy", "subfic", SUBFIC]
    assert 'type="lost"' in export("gated", "junit")
    accepted = export("gated", "baseline")
    assert "subfic" not in accepted and "#: keep toy addic" in accepted
    Path("known.txt").write_text(accepted)
    gate(toy.options("loses-subfic"), corpus(MULLI))


def test_a_wrong_text_is_not_fixed_by_a_rejection():
    make_baseline(toy.options("misnamed"))
    groups = gate(toy.options("loses-mulli"), status=1)
    assert "a rejection does not fix that" in groups["Instructions"] and not groups["Fixed"]


@pytest.mark.parametrize("keeps", [True, False])
def test_a_build_that_rejects_everything_fails(keeps):
    known = make_baseline(toy.options())
    Path("known.txt").write_text(known if keeps else "")
    assert "Instructions" in gate(toy.options("silent"), status=1)


def test_a_library_must_decode_the_known_instruction_under_any_baseline():
    Path("known.txt").write_text("")
    options = ["--arch", "ppc64", "--decoders", "gnu",
               "--decoder-option", "gnu:machine=s390:64-bit"]
    assert "(known)" in gate(options, corpus(MULLI), status=1)["Instructions"]


def test_a_run_that_judges_nothing_cannot_pass():
    make_baseline(toy.options())
    result = teasel("run", "--baseline", "known.txt", *toy.options(), "--mask", "000101xx",
                    status=2)
    assert "judged no input" in result.stderr


def listed(*command, status=0):
    return re.findall(r"\[(\w+)\] (swaps|shows)", teasel(*command, status=status).stdout)


def test_show_marks_known_causes_and_puts_new_ones_first():
    for old, new, order in [("swapped", "unsigned", ["shows", "swaps"]),
                            ("unsigned", "swapped", ["swaps", "shows"])]:
        shutil.rmtree("old", ignore_errors=True)
        # Another release gives other ids, so the examples must do.
        Path("known.txt").write_text(
            re.sub(r" \w{12} ", " 0123456789ab ", make_baseline(toy.options(old))))
        gate(toy.options(old, new), status=1)
        marks = list(zip(["new", "known"], order, strict=True))
        assert listed("show", "gated") == marks
        assert listed("show", run(new, toy.options(old, new)), "--baseline", "known.txt") == marks


def test_an_intended_cause_is_hidden_until_asked_for_and_stays_intended():
    known = make_baseline(toy.options("swapped"))
    Path("known.txt").write_text(re.sub(r"(?m)^(toy .*)", r"\1 intended  # by design", known))
    gate(toy.options("swapped"))
    assert listed("show", "gated") == [] and "intended: 1" in teasel("show", "gated").stdout
    assert listed("show", "gated", "--intended") == [("intended", "swaps")]
    assert '"standing":"intended"' in Path("gated/report.html").read_text()
    assert re.search(r'# by design\ntoy .*" intended ', export("gated", "baseline"))


def test_check_fails_only_for_a_new_cause_and_shows_it_first():
    make_baseline(toy.options("unsigned"))
    start = ["check", "--baseline", "known.txt", *toy.options("unsigned", "swapped")]
    assert "known" in teasel(*start, MULLI).stdout
    assert teasel(*start, MULLI, SUBFIC, status=1).stdout.startswith(SUBFIC)
    records = json_lines(teasel(*start, "--json", MULLI, SUBFIC, status=1).stdout)
    assert [record["decodings"][0]["standing"] for record in records] == ["known", "new"]


def test_show_filters_by_decoder_and_verdict():
    run("both", toy.options("swapped", "rejects", blame="toy,gnu"))

    def verdicts(*options):
        shown = teasel("show", "both", *options).stdout
        return set(re.findall(r"^  \w{12}  toy +(\S+)", shown, re.M))

    assert len(verdicts("--decoder", "toy")) == 2 and not verdicts("--decoder", "gnu")
    assert verdicts("--verdict", "wrong-text,crash") == {"wrong-text"}
    assert "Choose from: gnu toy" in refusal("show", "both", "--decoder", "llvm")
    assert "wrong-text" in refusal("show", "both", "--verdict", "wrong")
