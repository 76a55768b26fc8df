"""Seeded properties of verdicts and causes on x86-64, whose prefixes give most to shrink."""

import itertools
import random
from pathlib import Path

import pytest
from conftest import check, export, json_lines, require, teasel

PREFIXES = bytes.fromhex("262e3e646667f0f2f3484c")


@pytest.fixture
def inputs():
    draw = random.Random(1)
    return sorted({(bytes(draw.choices(PREFIXES, k=draw.randrange(4))) + draw.randbytes(11)).hex()
                   for _ in range(120)})


@pytest.fixture
def options():
    return ["--decoders", require("capstone", "gnu", "zydis")]


def test_batching_and_order_change_no_verdict_and_no_cause(inputs, options):
    together = dict(zip(inputs, check("x86_64", inputs, *options), strict=True))
    shuffled = random.Random(2).sample(inputs, len(inputs))
    for part in shuffled[:40], shuffled[40:]:
        assert check("x86_64", part, *options) == [together[each] for each in part]


def rulings(records):
    """A reason lists its decoders in their order, so it is left out."""
    return [{name: (each["verdict"], each["cause"]) for name, each in record.items()}
            for record in records]


@pytest.mark.parametrize("arch", ["x86_64", "x86_32"])
def test_the_order_of_decoders_changes_no_verdict_and_no_cause(inputs, arch):
    names = require("capstone", "gnu", "llvm", "zydis").split(",")
    inputs = [*inputs, "26f30f1ffb"]
    orders = list(itertools.permutations(names))
    first, *others = (rulings(check(arch, inputs, "--decoders", ",".join(order)))
                      for order in [orders[0], orders[-1], *random.Random(3).sample(orders, 2)])
    assert sum(cause is not None for record in first for _, cause in record.values()) > 20
    assert all(other == first for other in others)


def test_a_shrunk_witness_keeps_its_cause(inputs, options):
    Path("inputs").write_text("\n".join(inputs))
    teasel("run", "--arch", "x86_64", *options, "--strategy", "corpus", "--corpus", "inputs",
           "--jobs", 1, "--out", "out")
    causes = json_lines(export("out", "causes"))
    witnesses = [cause["witness"] for cause in causes]
    assert any(not any(each.startswith(witness) for each in inputs) for witness in witnesses)
    for cause, record in zip(causes, check("x86_64", witnesses, *options), strict=True):
        assert record[cause["decoder"]]["cause"] == cause["id"], cause["witness"]
