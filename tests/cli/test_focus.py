"""run --only and --extension, and what the default search leaves out."""

import re

import pytest

import toy
from conftest import bulky, check, export, refusal, require, summary, teasel


def texts_of(arch, *options):
    """Those of the inputs that a run judges."""
    decoders = ["--decoders", require("gnu")]
    teasel("run", "--arch", arch, "--out", "run", *decoders, *options)
    inputs = export("run", "inputs").split()
    return [record["gnu"]["text"] for record in check(arch, inputs, *decoders)]


def test_only_keeps_to_the_names_and_reaches_their_forms():
    texts = texts_of("ppc64", "--only", "LWZU,mull*")
    assert {text.split()[0] for text in texts} >= {"lwzu", "mulli", "mullw", "mulldo."}
    assert all(re.match("lwzu |mull", text) for text in texts)
    assert summary("run")["only"] == "LWZU,mull*" and summary("run")["complete"]


@bulky
def test_a_stem_stands_for_its_sizes_and_prefixes():
    texts = texts_of("x86_32", "--only", "neg")
    assert {"negb", "negw", "negl", "lock"} <= {text.split()[0] for text in texts}
    assert all("neg" in text for text in texts)


@bulky
def test_an_extension_is_hunted_in_its_own_forms():
    require("llvm")
    texts = texts_of("aarch64", "--extension", "sha3")
    assert {text.split()[0] for text in texts} >= {"eor3", "rax1", "xar", "bcax"}
    assert not [text for text in texts if re.match(r"eor3 z|add ", text)]


@pytest.mark.parametrize("options, message", [
    (["--only", "mulli,lwzq"], r"'lwzq'.*The nearest are .*lwz"),
    (["--only", ","], "names no mnemonic"),
    (["--only", "mulli", "--strategy", "random"], "for --strategy full"),
    (["--extension", "nonesuch"], "'nonesuch', but no decoder shows such an extension"),
])
def test_a_name_that_matches_nothing_is_refused(options, message, tmp_path):
    assert re.search(message, refusal("run", "--arch", "ppc64", "--decoders", require("gnu"),
                                      "--out", "run", *options))
    assert not (tmp_path / "run").exists()


def test_a_condition_is_tried_on_each_mnemonic_but_not_searched_again():
    """The mask leaves the condition and the operands of `and` and `ands` free."""
    texts = texts_of("arm", "--mask", "xxx0xxxx xxxxxxxx 000xxxxx xxxx0000")
    mnemonics = [text.split()[0] for text in texts]
    conditions = "eq ne cs cc mi pl vs vc hi ls ge lt gt le".split()
    assert {"and" + condition for condition in conditions} <= set(mnemonics)
    assert mnemonics.count("and") > 3 * mnemonics.count("andne")


@pytest.mark.parametrize("guide", ["capstone", "gnu", "llvm"])
def test_no_bit_of_an_opcode_is_taken_for_a_condition(guide):
    """The lowest bit of PowerPC's opcode mostly adds a u, but also parts table 31 from table 30."""
    teasel("run", "--arch", "ppc64", "--out", "run", "--max-inputs", 2000,
           *toy.options(witnesses=require(guide))[2:])
    opcodes = [int(word[:2], 16) >> 2 for word in export("run", "inputs").split()]
    assert min(opcodes.count(opcode) for opcode in (31, 63)) > 20
