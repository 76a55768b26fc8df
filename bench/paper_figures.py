"""The paper's Tables II to IV and its counts of opcode bit subsets, made again."""

from collections import Counter

from c_tools import describe, judged_inputs
from program import BLAMES
from runs import Bench
from tables import table

# As the paper prints them, for the decoders and ISA versions of its time.
PUBLISHED_RUNS = {"x86_64": (482_711, 480_034, "508:00"), "aarch64": (6_051, 4_337, "3:09"),
                  "ppc64": (3_629, 3_067, "1:02")}
PUBLISHED_SUBSETS = {"x86_64": 2_900, "aarch64": 279, "ppc64": 124}
STRATEGIES = ("paper", "full")


def _clock(seconds: float) -> str:
    minutes, tenths = divmod(round(seconds * 10), 600)
    return f"{minutes}:{tenths / 10:04.1f}"


def _table_2(bench: Bench) -> str:
    rows: list[list[object]] = []
    for arch in bench.architectures:
        rows.append([arch, "as published", *PUBLISHED_RUNS[arch]])
        for strategy in STRATEGIES:
            summary = bench.structured(arch, strategy).summary
            rows.append([arch, strategy, summary["inputs"], summary["differences"],
                         _clock(summary["cpu_seconds"])])
    return ("## Table II: inputs and differences\n\nDifferences are by the paper's rules.\n\n"
            + table(["architecture", "strategy", "inputs", "differences", "time, min:s"], rows))


def _table_3(bench: Bench) -> str:
    counts: dict[tuple[str, str], Counter[str]] = {}
    for arch in bench.architectures:
        for strategy in STRATEGIES:
            run = bench.structured(arch, strategy)
            blames = Counter({decoder["name"]: 0 for decoder in run.summary["decoders"]})
            blames.update(cause["decoder"] for cause in bench.teasel.records(run.folder, "causes")
                          if cause["verdict"] in BLAMES)
            counts[arch, strategy] = blames
    decoders = sorted({name for blames in counts.values() for name in blames})
    return ("## Table III: errors of each decoder\n\nThese are blaming causes. The paper counted "
            "errors by hand.\n\n"
            + table(["architecture", "strategy", *decoders],
                    ([*key, *(blames.get(name, "n/a") for name in decoders)]
                     for key, blames in counts.items())))


def _table_4(bench: Bench) -> str:
    rows = []
    for arch in bench.architectures:
        for strategy in STRATEGIES:
            for name, run in ((strategy, bench.structured(arch, strategy)),
                              (f"random, as long as {strategy}",
                               bench.random_as_long_as(arch, strategy))):
                rows.append([arch, name, f"{run.summary['cpu_seconds']:.1f}",
                             *(run.summary[count] for count in (
                                 "generated", "inputs", "formats", "differences",
                                 "unique_differences", "blaming_causes"))])
    return ("## Table IV: structured against random, at equal time\n\n"
            + table(["architecture", "strategy", "CPU-seconds", "generated", "judged", "formats",
                     "differences", "unique differences", "blaming causes"], rows))


def paper_tables(bench: Bench) -> str:
    return "\n".join(make(bench) for make in (_table_2, _table_3, _table_4))


def opcode_subsets(bench: Bench) -> str:
    rows = []
    for arch in bench.architectures:
        inputs = judged_inputs(bench.build, bench.structured(arch, "paper").folder)
        # A subset is a set of positions, whatever the instruction's length.
        counts = [len({mask.rstrip("0")
                       for _, mask in describe(bench.build, "opcode-bits", arch, decoder, inputs)})
                  for decoder in ("gnu", "llvm")]
        rows.append([arch, len(inputs), *counts, PUBLISHED_SUBSETS[arch]])
    return ("## Section III: subsets of bits that encode the opcode\n\nA bit is in an input's "
            "subset if flipping it changes the mnemonic or makes the input invalid. The inputs "
            "are those of `--strategy paper`.\n\n"
            + table(["architecture", "inputs", "gnu", "llvm", "as published"], rows))
