"""export --format answers, and recheck."""

import json
import re
import subprocess
from pathlib import Path

import pytest

import listed
import toy
from conftest import PROGRAM, ROOT, assembler, refusal, require, teasel, tool
from reported import shell

MULLI, SUBFIC, ADDIC, RECORDING_ADDIC = "1c640005", "20640005", "30640001", "34640001"
# Enough for a share of failures to mean something.
MANY = [f"1c64{value:04x}" for value in range(400)]


@pytest.fixture(autouse=True)
def needs_powerpc():
    require("gnu", "llvm")
    assembler("ppc64", "GNU as")


def setup_with(*faults):
    return toy.options(*faults, witnesses="gnu,llvm")


def store(*faults, options=None, more=()):
    """The run has no negative number and no register 5, so only edge values can find those."""
    Path("inputs.txt").write_text("\n".join([MULLI, SUBFIC, ADDIC, RECORDING_ADDIC, *more]))
    teasel("run", "--out", "run", "--strategy", "corpus", "--corpus", "inputs.txt",
           *(options or setup_with(*faults)))
    teasel("export", "run", "--format", "answers", "--out", "toy.answers")


def recheck(*faults, status, more=()):
    return json.loads(teasel("recheck", "--answers", "toy.answers", "--json", *more,
                             *setup_with(*faults), status=status).stdout)


def kinds(result):
    return {kind for kind, count in result["counts"].items() if count}


def test_an_unchanged_decoder_passes_and_the_file_is_the_same_each_time():
    store()
    first = Path("toy.answers").read_bytes()
    teasel("export", "run", "--format", "answers", "--out", "toy.answers")
    assert Path("toy.answers").read_bytes() == first
    result = recheck(status=0)
    assert result["replayed"] > 50 and result["changed"] == 0


@pytest.mark.parametrize("fault, verdict, old, new", [
    ("unsigned", "wrong-text", r"mulli .*,-\d+", r"mulli .*,\d+"),
    ("swapped", "wrong-text", "subfic .*", "subfic .*"),
    ("rejects", "rejects-valid", r"addic r\d+,r5,.*", ""),
    ("loses-subfic", "unsupported", "subfic .*", ""),
    ("accepts", "accepts-invalid", "", "mulli .*"),
])
def test_a_worse_answer_fails_with_both_texts(fault, verdict, old, new):
    store()
    result = recheck(fault, status=1)
    assert kinds(result) == {"worse"}
    [cause] = result["worse"]
    assert cause["verdict"] == verdict and cause["count"] == len(cause["changes"])
    for change in cause["changes"]:
        assert re.fullmatch(old, change["old"]["text"] or "")
        assert re.fullmatch(new, change["new"]["text"] or "")
    shown = teasel("recheck", "--answers", "toy.answers", *setup_with(fault), status=1).stdout
    first = cause["changes"][0]
    assert f"was  {first['old']['text'] or '(invalid)'}" in shown and cause["title"] in shown
    assert f"now  {first['new']['text'] or '(invalid)'}" in shown and cause["id"] not in shown


@pytest.mark.parametrize("before, after, kind", [
    (["swapped"], [], "fixed"),
    ([], ["respelt"], "respelt"),
    ([], ["learns"], "added"),
    (["misnamed"], ["misnamed", "swapped-too"], "otherwise"),
])
def test_other_changes_pass_and_are_listed_apart(before, after, kind):
    store(*before)
    result = recheck(*after, status=0)
    assert kinds(result) == {kind} and len(result[kind]) == result["changed"]


def test_a_wrong_text_is_not_fixed_by_a_rejection():
    store("misnamed")
    assert "fixed" not in kinds(recheck("loses-mulli", status=1))


def test_an_instruction_that_no_reference_has_can_be_lost():
    store(options=toy.options(witnesses="toy"))
    [cause] = json.loads(teasel("recheck", "--answers", "toy.answers", "--json", status=1,
                                *toy.options("loses-addic", witnesses="toy")).stdout)["worse"]
    assert "has lost instructions" in cause["title"] and "addic" in cause["title"]


def test_update_accepts_the_changes():
    store()
    assert recheck("accepts", "swapped", status=0, more=["--update"])["counts"]["worse"]
    assert recheck("accepts", "swapped", status=0)["changed"] == 0
    assert kinds(recheck(status=0)) == {"fixed"}


@pytest.mark.parametrize("fault, verdict", [("silent", "unsupported"), ("crashes", "crash")])
def test_a_broken_build_fails(fault, verdict):
    store(more=MANY)
    assert {cause["verdict"] for cause in recheck(fault, status=1)["worse"]} == {verdict}


def test_a_broken_build_is_never_accepted():
    store(more=MANY)
    before = Path("toy.answers").read_bytes()
    result = teasel("recheck", "--answers", "toy.answers", "--update", *setup_with("crashes"),
                    status=2)
    assert "is broken" in result.stderr and Path("toy.answers").read_bytes() == before


def test_answers_of_a_build_that_has_changed_are_not_exported():
    Path("faults").write_text("")
    options = setup_with()
    options[options.index("--external") + 1] += " $(cat faults)"
    store(options=options)
    before = Path("toy.answers").read_bytes()
    Path("faults").write_text("swapped")
    assert "has changed since the run" in refusal("export", "run", "--format", "answers", "--out",
                                                  "toy.answers")
    assert Path("toy.answers").read_bytes() == before


@pytest.mark.parametrize("damage, message", [
    (lambda data: data[:len(data) // 2], "is damaged"),
    (lambda data: data[:40] + bytes([data[40] ^ 1]) + data[41:], "is damaged"),
    (lambda data: b"", "holds no stored answers"),
    (lambda data: b"#: teasel-baseline 2 ppc64\n", "holds no stored answers"),
])
def test_a_bad_file_is_refused(damage, message):
    store()
    Path("toy.answers").write_bytes(damage(Path("toy.answers").read_bytes()))
    assert message in refusal("recheck", "--answers", "toy.answers", *setup_with())


def test_answers_for_another_architecture_or_decoder_are_refused():
    store()
    start = ["recheck", "--answers", "toy.answers", "--decoders", "gnu"]
    assert "has answers for ppc64" in refusal(*start, "--arch", "ppc32")
    assert "none of the decoders under test" in refusal(*start, "--arch", "ppc64")


def test_the_manuals_script_bisects_past_a_commit_that_does_not_build():
    tool("git")
    store()
    [script] = re.findall(r"```shell\n(#!/bin/sh\n.*?)```", (ROOT / "docs/ci.md").read_text(), re.S)
    Path("bisect.sh").write_text(script)
    Path("project").mkdir()
    Path("bin").mkdir()
    # Stands in for `teasel add`, and turns the manual's set-up into the toy's.
    command = setup_with()[5] + " $(cat faults)"
    Path("bin/teasel").write_text(
        f"""#!/bin/sh
[ "$1" = add ] && exec test ! -e unloadable
exec {PROGRAM} recheck --answers ../toy.answers --arch ppc64 --decoders gnu --blame toy \\
    --external "{command}"
""")
    Path("bin/teasel").chmod(0o755)

    def git(*words):
        return subprocess.run(
            ["git", "-c", "user.name=test", "-c", "user.email=test@example.org", *words],
            cwd="project", check=True, capture_output=True, text=True,
            env={"PATH": f"{Path('bin').resolve()}:/usr/bin:/bin"}).stdout

    git("init")
    history = [("", "true"), ("respelt", "true"), ("", "false"), ("", "false"), ("", "true"),
               ("swapped", "true"), ("swapped respelt", "true")]
    for number, (faults, recipe) in enumerate(history):
        Path("project/faults").write_text(faults)
        Path("project/Makefile").write_text(f"install:\n\t{recipe} {number}\n")
        git("add", ".")
        git("commit", "-m", f"change {number}")
    git("bisect", "start", "HEAD", "HEAD~6")
    git("bisect", "run", "sh", "../bisect.sh")
    log = git("bisect", "log")
    assert "# skip:" in log and re.search(r"first bad commit: \S+ change 5", log)


def test_the_export_and_a_red_gate_say_how_to_go_on():
    store()
    told = teasel("export", "run", "--format", "answers", "--out", "toy's answers").stderr
    assert shell(told.splitlines()[-1]).returncode == 0
    red = teasel("recheck", "--answers", "toy.answers", *setup_with("swapped"), status=1)
    assert "--update" in red.stdout
    assert "--external" in refusal("recheck", "--answers", "toy.answers", "--arch", "ppc64",
                                   "--blame", "toy")


def test_answers_that_were_judged_with_a_dialect_need_it():
    Path("toy.ini").write_text("[entries]\n1 = `gprN` => `rN`\n")
    dialect = ["--decoder-option", "toy:dialect=toy.ini"]
    store(options=[*setup_with(), *dialect])
    recheck("swapped", status=0, more=[*dialect, "--update"])
    assert "--decoder-option toy:dialect=toy.ini" in refusal(
        "recheck", "--answers", "toy.answers", *setup_with())


@pytest.mark.parametrize("code, text, status", [
    ("13100060", "slli zero,zero,0", 0),  # clz, of an extension
    ("13100060", "clz zero,ra", 1),
    ("33000040", "add zero,zero,zero", 1),  # sub, of the base
])
def test_a_rejection_mends_only_the_misreading_of_an_unknown_extension(code, text, status):
    def setup(texts):
        return ["--arch", "riscv32", "--decoders", "gnu,llvm", "--blame", "mine",
                *listed.options("mine", {"3385c500": "add a0,a1,a2", **texts})]

    Path("inputs.txt").write_text(code)
    teasel("run", "--out", "run", "--strategy", "corpus", "--corpus", "inputs.txt",
           *setup({code: text}))
    teasel("export", "run", "--format", "answers", "--out", "mine.answers")
    result = teasel("recheck", "--answers", "mine.answers", "--json", *setup({}), status=status)
    assert kinds(json.loads(result.stdout)) == {"worse" if status else "otherwise"}
