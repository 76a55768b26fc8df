"""Causes that need an address or a context, in reports, upstream tests and the gate."""

import json
import re
import shutil
from pathlib import Path

import pytest

import branches
from branches import ADD, CALL
from conftest import (ROOT, assembler, export, json_lines, oldest_llvm, require, summary, teasel,
                      tool)
from reported import (cause_of, dump_test_passes, lit_passes, reproduce, rewrite_causes, run_on,
                      shell)

AT = ["--address", "0x401000"]
# Searches that are small, and that still try addresses and contexts by themselves.
CALLS = ["--arch", "x86_64", "--mask", "11101000"]
ADDITIONS = ["--arch", "thumb", "--mask", "1000100000011000"]

FAULTY = """
#define teasel_decode sound_decode
#define teasel_decode_at sound_decode_at
#include "%s"
#undef teasel_decode
#undef teasel_decode_at
size_t teasel_decode(const uint8_t *bytes, size_t size, char *text, size_t capacity) {
    return sound_decode(bytes, size, text, capacity);
}
void teasel_decode_at(const TeaselRequest *request, TeaselReply *reply) {
    reply->length = sound_decode(request->bytes, request->size, reply->text, reply->capacity);
}
unsigned teasel_abilities(void) { return TEASEL_TAKES_ADDRESS | TEASEL_TAKES_CONTEXT; }
"""


def search(space, *options, decoders=(), status=0):
    """Makes the run "run" afresh, and returns what it prints."""
    shutil.rmtree("run", ignore_errors=True)
    names = ",".join([require("gnu", "capstone", "llvm"), *decoders])
    return teasel("run", *space, "--decoders", names, "--jobs", 1, "--out", "run", *options,
                  status=status).stdout


def forgetful_cause(adapter, space):
    """That of "mine", a build which ignores the address and the context."""
    prefix = "/usr"
    if adapter == "llvm":
        config = tool(oldest_llvm().replace("llvm", "llvm-config"))
        prefix = shell(config + " --prefix").stdout.strip()
    Path("mine.c").write_text(FAULTY % (ROOT / f"adapters/{require(adapter)}.c"))
    teasel("add", "mine", "--adapter", adapter, "--source", "mine.c", "--prefix", prefix,
           *space[:2])
    search(space, "--blame", "mine", decoders=["mine"])
    return cause_of(json_lines(export("run", "causes")), "mine", "wrong-text")


def test_every_report_shows_the_address():
    causes = run_on("x86_64", ["gnu", "llvm"], [CALL], *AT, *branches.options("no-address"))
    cause = cause_of(causes, "toy", "wrong-text")
    assert cause["record"]["at"] == cause["at"]
    for text in (teasel("show", "run", cause["id"]).stdout, export("run", "markdown"),
                 export("run", "junit"), Path("run/report.html").read_text()):
        assert cause["at"] in text
    assert json.loads(reproduce(cause))["text"] == cause["seen"]
    assert f'"address": "{cause["at"]}"' in export("run", "markdown")


def test_a_killed_runs_witness_keeps_its_address():
    cause, = run_on("x86_64", ["gnu", "llvm"], [CALL], *AT, *branches.options("no-address"))
    rewrite_causes(lambda cause: {key: cause[key] for key in cause if key != "record"})
    assert "**At the address:** `0x401000`" in export("run", "markdown")


def right_text(cause, decoder):
    return next(answer["text"] for answer in cause["record"]["witnesses"]
                if answer["decoder"] == decoder)


@pytest.mark.parametrize("space, member", [(CALLS, "at"), (ADDITIONS, "after")])
def test_objdump_and_a_gas_test_are_told_the_placement(space, member):
    """The installed tools are sound, so they give the right text only if they are told."""
    cause = forgetful_cause("gnu", space)
    assert member in cause
    assert right_text(cause, "gnu") in reproduce(cause)
    teasel("export", "run", "--format", "gas", "--cause", cause["id"], "--out", "tests")
    dump, = Path("tests").glob("*.d")
    assert dump_test_passes(space[1], dump)
    source = dump.with_suffix(".s")
    source.write_text(re.sub(r".*\ninput:", ".byte 0x00, 0xbf\ninput:", source.read_text()))
    if member == "at":
        dump.write_text(re.sub(r" --adjust-vma=\w+", "", dump.read_text()))
    assert not dump_test_passes(space[1], dump)


def test_cstool_and_cstest_are_told_the_address():
    tool("cstool")
    cause = forgetful_cause("capstone", CALLS)
    assert right_text(cause, "capstone") in reproduce(cause)
    test = export("run", "cstest", "--cause", cause["id"])
    assert f"address: {cause['at']}\n" in test and "skip" not in test
    assert f'asm_text: "{right_text(cause, "capstone")}"' in test


def test_cstool_is_told_the_context_and_cstest_says_what_it_lacks():
    tool("cstool")
    cause = forgetful_cause("capstone", ADDITIONS)
    assert right_text(cause, "capstone") in reproduce(cause)
    assert "skip_reason: \"The bytes start with a context" in export("run", "cstest")


def test_llvm_mc_and_a_lit_test_are_told_the_context(monkeypatch):
    # The command for a user's build has the plain name, which only a further package brings.
    monkeypatch.setenv("PATH", str(Path(assembler("thumb", "llvm-mc")).resolve().parent), ":")
    cause = forgetful_cause("llvm", ADDITIONS)
    assert right_text(cause, "llvm") in reproduce(cause)
    test = export("run", "llvm-lit", "--cause", cause["id"])
    assert lit_passes(test, assembler("thumb", "llvm-mc"))
    assert not lit_passes(re.sub(r"echo '0x.. 0xbf ", "echo '", test),
                          assembler("thumb", "llvm-mc"))


def test_llvm_mc_takes_no_address_and_the_exports_say_so():
    cause, = run_on("x86_64", ["gnu", "llvm"], [CALL], *AT, *branches.options("no-address"))
    rewrite_causes(lambda cause: {**cause, "decoder": "llvm"})
    assert re.search(f"^teasel check --arch x86_64 .* --blame llvm --address {cause['at']} e8",
                     export("run", "markdown"), re.M)
    lit = export("run", "llvm-lit")
    assert "cannot be told an address" in lit and "RUN:" not in lit


def test_a_decoder_is_absent_from_what_it_cannot_take():
    def counts(*others):
        search(CALLS, *branches.options(protocol=1, name="old"), "--blame", *others)
        verdicts, = (d["verdicts"] for d in summary("run")["decoders"] if d["name"] == "old")
        return verdicts

    alone = counts("old")
    assert counts("old,toy", *branches.options("no-address")) == alone
    placed = [record for record in json_lines(export("run", "findings")) if "at" in record]
    assert placed and all([d["decoder"] for d in r["decodings"]] == ["toy"] for r in placed)


def gate(space, *options, status=0):
    """The printed lines of each group of causes."""
    output = search(space, "--blame", "toy", "--baseline", "known.txt", *options, status=status)
    return {group.split()[0]: group.partition("\n")[2] for group in output.split("\n\n")[:3]}


def make_baseline(space, *faults):
    search(space, "--blame", "toy", *branches.options(*faults))
    Path("known.txt").write_text(export("run", "baseline"))
    return Path("known.txt").read_text()


@pytest.mark.parametrize("space, fault, example", [
    (CALLS, "no-address", r" e8\w+@0x\w+:"), (ADDITIONS, "condition", rf" .8bf\+{ADD}:")])
def test_the_gate_replays_a_placed_example(space, fault, example):
    assert make_baseline(space).startswith("#: teasel-baseline 2 ")
    assert "wrong-text" in gate(space, *branches.options(fault), status=1)["New"]
    assert re.search(example, make_baseline(space, fault))
    groups = gate(space, *branches.options(fault))
    assert groups["New"] == groups["Fixed"] == ""
    assert "wrong-text" in gate(space, *branches.options())["Fixed"]
    groups = gate(space, *branches.options(fault, protocol=1))
    assert groups["Fixed"] == "" and "can no longer be told" in groups["Unchanged"]


@pytest.mark.parametrize("space, fault, word", [
    (CALLS, "no-address", " at 0x"), (ADDITIONS, "condition", "8bf gives")])
def test_a_placed_cause_is_shown_and_passes_against_format_1(space, fault, word):
    Path("known.txt").write_text(f"#: teasel-baseline 1 {space[1]}\n")
    groups = gate(space, *branches.options(fault))
    assert groups["New"] == "" and word in groups["Unchanged"]


def test_a_plain_cause_still_fails_against_format_1():
    Path("known.txt").write_text("#: teasel-baseline 1 x86_64\n")
    assert "wrong-text" in gate(CALLS, *branches.options("misnamed"), status=1)["New"]


def test_a_previous_build_is_compared_only_where_it_was_asked():
    Path("known.txt").write_text("")
    previous = [*branches.options("misnamed", protocol=1, name="old"), "--previous", "old"]
    assert "answers alike" in gate(CALLS, *branches.options("misnamed"), *previous)["Unchanged"]
    assert "cannot be told" in gate(CALLS, *branches.options("no-address"), *previous)["Unchanged"]
