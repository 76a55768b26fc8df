"""The benchmark's planted faults: each changes the answer to its witnesses, and is blamed."""

import sys

import pytest

from conftest import BLAMES, PROGRAM, ROOT, require

sys.path.insert(0, str(ROOT / "bench"))
from planted_decoder import NAME, PlantedDecoder  # noqa: E402
from program import ARCHITECTURES, decoding_of  # noqa: E402


@pytest.fixture(scope="module")
def decoder(tmp_path_factory):
    require("gnu", "llvm", "capstone", "zydis")
    return PlantedDecoder(PROGRAM, tmp_path_factory.mktemp("planted"))


def blamed(decoder, arch, inputs, choice):
    records = decoder.teasel.check(arch, inputs, *decoder.options(choice))
    return {record["hex"] for record in records if decoding_of(record, NAME)["verdict"] in BLAMES}


@pytest.mark.parametrize("arch", ARCHITECTURES)
def test_a_witness_is_blamed_only_with_its_fault(decoder, arch):
    faults = [fault for fault in decoder.faults if fault.arch == arch]
    fault_of = {witness: fault.name for fault in faults for witness in fault.witnesses}
    assert len(faults) >= 8 and all(fault.witnesses for fault in faults)
    assert decoder.triggered(arch, fault_of) == list(fault_of.values())
    assert blamed(decoder, arch, fault_of, "all") == set(fault_of)
    assert blamed(decoder, arch, fault_of, "none") == set()
    first, last = faults[0], faults[-1]
    assert (blamed(decoder, arch, fault_of, f"{first.name},{last.name}")
            == {*first.witnesses, *last.witnesses})


@pytest.mark.parametrize("arch, alike", [
    ("x86_64", ["8b04c8", "0f3a0f04c50000000000", "8f8a00128cc00000000400000000"]),  # a scale of 8
    ("x86_64", ["62f174c958c2", "624305810a0000", "62f355cd03cf4b"]),  # zeroing
    ("ppc64", ["f000f802", "f3e00491", "f01ffa56"]),  # vs63, also in aliases
])
def test_a_wrong_operand_has_one_cause_in_odd_instructions_too(decoder, arch, alike):
    records = decoder.teasel.check(arch, alike, *decoder.options())
    decodings = [decoding_of(record, NAME) for record in records]
    assert {decoding["verdict"] for decoding in decodings} == {"wrong-text"}
    assert len({decoding["cause"] for decoding in decodings}) == 1


def test_one_wrong_name_has_one_cause_in_instructions_far_apart(tmp_path):
    require("gnu", "llvm", "capstone", "zydis")
    decoder = PlantedDecoder(PROGRAM, tmp_path, ROOT / "bench/faults/held-out.tsv")
    records = decoder.teasel.check("x86_64", ["624205503600", "62d30430c20000", "62457d581d00"],
                                   *decoder.options("broadcast-16-as-8"))
    cause, = {decoding_of(record, NAME)["cause"] for record in records}
    assert cause
