"""teasel show, the end of a run, and --cause."""

from pathlib import Path

from conftest import export, json_lines, refusal, teasel, with_faulty_capstone
from reported import cause_of, rewrite_causes, run_on_faulty

DECODERS = ["capstone", "gnu", "llvm"]
# For the faulty Capstone: two wrong signs, a wrong rejection, and an instruction that it lacks.
INPUTS = ["1c008000", "1c218004", "7c0000a9", "7c000474"]


def test_the_list_is_ranked_and_keeps_blames_apart():
    causes = run_on_faulty("ppc64", DECODERS, INPUTS)
    text = teasel("show", "run").stdout
    places = [text.index(cause["id"]) for cause in causes]
    assert places == sorted(places)
    blaming, others = text.split("Causes that blame nobody")
    assert cause_of(causes, "capstone", "rejects-valid")["title"] in blaming
    assert cause_of(causes, "capstone", "unsupported")["id"] in others


def test_every_cause_is_shown_with_its_evidence():
    for cause in run_on_faulty("ppc64", DECODERS, INPUTS):
        text = teasel("show", "run", cause["id"][:6].upper()).stdout
        for part in cause["title"], cause["witness"], cause["expected"], "cstool ppc64be":
            assert part in text
        assert ("trigger" in text) == bool(cause["pattern"])


def test_a_run_ends_with_its_top_causes_and_the_next_command():
    output = teasel("run", "--arch", "ppc64", "--strategy", "sweep", "--out", "my run",
                    "--mask", f"{0x1c008000:032b}", program=with_faulty_capstone()).stdout
    first = json_lines(export("my run", "causes"))[0]
    assert first["title"] in output
    assert f"show 'my run' {first['id']}" in output
    assert first["id"] in Path("my run/report.html").read_text()


def test_cause_narrows_an_export():
    cause = cause_of(run_on_faulty("ppc64", DECODERS, INPUTS), "capstone", "wrong-text")
    assert json_lines(export("run", "causes", "--cause", cause["id"][:6])) == [cause]
    findings = json_lines(export("run", "findings", "--cause", cause["id"]))
    assert sorted(finding["hex"] for finding in findings) == INPUTS[:2]


def test_bad_ids_are_refused_with_the_mend():
    causes = run_on_faulty("ppc64", DECODERS, INPUTS)
    assert "no cause whose id starts with 'xyz'" in refusal("show", "run", "xyz")
    assert "empty" in refusal("export", "run", "--format", "markdown", "--cause", "")
    assert "Leave out --cause" in refusal("export", "run", "--format", "summary", "--cause", "a")
    rewrite_causes(lambda cause: {**cause, "id": "ab" + cause["id"][2:]})
    message = refusal("show", "run", "ab")
    assert "Give more of the id" in message
    assert all(cause["id"][2:] in message for cause in causes)


def test_a_killed_runs_causes_take_their_evidence_from_findings():
    cause = cause_of(run_on_faulty("ppc64", DECODERS, INPUTS), "capstone", "rejects-valid")
    kept = "id rank decoder verdict title count witness examples mnemonics".split()
    rewrite_causes(lambda record: {key: record[key] for key in kept})
    assert "ldarx" in teasel("show", "run", cause["id"]).stdout.split("expected")[1]
    assert "cstool ppc64be 7c0000a9" in export("run", "markdown")
    assert "0x7c, 0x00, 0x00, 0xa9" in export("run", "cstest")
    Path("run/report.html").unlink()
    assert teasel("report", "run").stdout == "run/report.html\n"
    assert "cstool ppc64be 7c0000a9" in Path("run/report.html").read_text()
