"""A default run tries addresses and contexts: it finds planted faults, and blames no sound text."""

import sys

import pytest

from conftest import BLAMES, PROGRAM, ROOT, assembler, bulky, require

sys.path.insert(0, str(ROOT / "bench"))
from planted_decoder import NAME, SOURCES, PlantedDecoder, read_faults  # noqa: E402
from program import decoding_of  # noqa: E402

TABLE = SOURCES / "placed.tsv"
ARCHITECTURES = sorted({fault.arch for fault in read_faults(TABLE)})


@pytest.fixture(scope="module")
def decoder(tmp_path_factory):
    require("gnu", "llvm")
    return PlantedDecoder(PROGRAM, tmp_path_factory.mktemp("planted"), TABLE)


def word(record):
    """The input, as [AFTER+]HEX[@ADDRESS]."""
    after, at = record.get("after"), record.get("at")
    return (f"{after}+" if after else "") + record["hex"] + (f"@{at}" if at else "")


def is_placed(record):
    return word(record) != record["hex"]


def run(decoder, folder, arch, *options, inputs=4000):
    assembler(arch, "GNU as")
    decoder.teasel("run", "--arch", arch, "--out", folder, "--max-inputs", inputs,
                   "--decoders", f"gnu,llvm,{NAME}", *decoder.options(), *options)


def test_the_table_has_every_architecture():
    """But for LoongArch, where libopcodes shows a target as an offset."""
    shipped = {path.stem for path in (ROOT / "isa").glob("*.ini")}
    assert ARCHITECTURES == sorted(shipped - {"loongarch64"})


# LLVM crashes on many SPARC words, and a sanitizer takes long over each report.
@pytest.mark.parametrize("arch", [
    pytest.param(arch, marks=[bulky] if arch == "sparc64" else []) for arch in ARCHITECTURES])
def test_a_run_blames_the_planted_faults_and_nothing_else_for_a_placement(decoder, arch, tmp_path):
    faults = [fault for fault in decoder.faults if fault.arch == arch]
    witnesses = {witness: fault.name for fault in faults for witness in fault.witnesses}
    assert decoder.triggered(arch, witnesses) == list(witnesses.values())

    run(decoder, tmp_path / "run", arch, "--decoder-option", f"{NAME}:placed=yes")
    blamed = [record for record in decoder.teasel.records(tmp_path / "run", "findings")
              if is_placed(record) and decoding_of(record, NAME)["verdict"] in BLAMES]
    triggered = decoder.triggered(arch, map(word, blamed))
    assert set(triggered) >= {fault.name for fault in faults}

    # What else is blamed must be a bug of libopcodes that needs no address or context.
    others = [record["hex"] for record, fault in zip(blamed, triggered) if not fault]
    plain = decoder.teasel.check(arch, others, "--decoders", "gnu,llvm")
    assert [record["hex"] for record in plain
            if decoding_of(record, "gnu")["verdict"] not in BLAMES] == []


@pytest.mark.parametrize("arch", ["thumb", "x86_64"])
def test_an_adapter_with_three_functions_is_given_no_placement(decoder, arch, tmp_path):
    """The export lists the bytes of an input once, however often it was placed."""
    distinct = {}
    for placed in ("no", "yes"):
        folder = tmp_path / placed
        run(decoder, folder, arch, "--decoder-option", f"{NAME}:placed={placed}", inputs=1000)
        distinct[placed] = len(set(decoder.teasel("export", folder, "--format", "inputs").split()))
    assert distinct["yes"] < distinct["no"] == 1000
