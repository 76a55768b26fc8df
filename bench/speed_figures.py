"""Where the CPU time, the memory and the disk go."""

import random

from c_tools import bare_rate, judged_inputs
from runs import Bench, Run
from tables import share, table

MOST_BARE_INPUTS = 100_000
EARLY_SECONDS = 120
LONGEST_INSTRUCTION = 15

# For each decoder, its decodes a CPU-second in a bare loop.
Rates = dict[str, float]


def _bare_rates(bench: Bench, run: Run) -> tuple[Rates, Rates]:
    """On random bytes and on the judged inputs. A run's decodes are a mix of both kinds."""
    generator = random.Random(1)
    noise = [generator.randbytes(LONGEST_INSTRUCTION).hex() for _ in range(MOST_BARE_INPUTS)]
    judged = judged_inputs(bench.build, run.folder)
    judged = generator.sample(judged, min(len(judged), MOST_BARE_INPUTS))

    def rates(inputs: list[str]) -> Rates:
        decodes = 300_000 if bench.quick else 3_000_000
        return {decoder["name"]: bare_rate(bench.build, decoder, inputs, decodes)
                for decoder in run.summary["decoders"]}

    return rates(noise), rates(judged)


def _together(rates: Rates) -> float:
    """Inputs a CPU-second through all the decoders."""
    return 1 / sum(1 / rate for rate in rates.values())


def _stage_rows(run: Run, bare: tuple[Rates, Rates]) -> list[list[object]]:
    total = run.summary["cpu_seconds"]

    def row(stage: str, seconds: float, count: str, limits: list[float]) -> list[object]:
        rate = f"{run.summary[count] / seconds:,.0f} {count}" if seconds > 0 else ""
        return [run.folder.name, stage, f"{seconds:.2f}", f"{seconds / total:.1%}", rate,
                *([f"{limit:,.0f}" for limit in limits] or ["", ""])]

    inputs_limits = [_together(rates) for rates in bare]
    if not run.usage:
        return [row("all (its stages were not sampled)", total, "generated", inputs_limits)]
    total, own = run.usage.total_seconds, run.usage.own_seconds
    decoders = sum(run.usage.worker_seconds.values())
    return [row("decoders", decoders, "decodes", [len(bare[0]) * rate for rate in inputs_limits]),
            row("assemblers", total - own - decoders, "inputs", []),
            row("Teasel itself", own, "generated", []),
            row("all", total, "generated", inputs_limits)]


def _decoder_rows(run: Run, bare: tuple[Rates, Rates]) -> list[list[object]]:
    workers = run.usage.worker_seconds if run.usage else {}
    by_adapter = {name.partition("-")[0]: f"{seconds:.2f}" for name, seconds in workers.items()}
    return [[run.folder.name, f"{decoder['name']} {decoder['version']}",
             by_adapter.get(decoder["adapter"], ""),
             *(round(rates[decoder["name"]]) for rates in bare)]
            for decoder in run.summary["decoders"]]


def _stage_tables(bench: Bench, runs: list[Run]) -> str:
    measured = [(run, _bare_rates(bench, run)) for run in runs]
    limits = ["bare loop, random bytes", "bare loop, judged inputs"]
    return (table(["run", "stage", "CPU-seconds", "share", "rate", *limits],
                  (row for pair in measured for row in _stage_rows(*pair))) + "\n"
            + table(["run", "decoder", "its worker's CPU-seconds", *limits],
                    (row for pair in measured for row in _decoder_rows(*pair))))


def stages(bench: Bench) -> str:
    return ("## Stages of a default run\n\nRates are for a CPU-second of that stage.\n\n"
            + _stage_tables(bench, [bench.structured(arch, "full")
                                    for arch in bench.architectures]))


def random_rate(bench: Bench) -> str:
    count = 200_000 if bench.quick else 10_000_000
    run = bench.run("x86_64", "random-rate", "--strategy", "random", "--max-inputs", count)
    return (f"## `random` on x86-64\n\nOf {run.summary['generated']:,} inputs, it judged "
            f"{run.summary['inputs']:,}.\n\n" + _stage_tables(bench, [run]))


def cost(bench: Bench) -> str:
    rows = []
    for arch in bench.architectures:
        run = bench.structured(arch, "full")
        summary, history = run.summary, run.history()
        early = max((moment.causes for moment in history if moment.cpu_seconds <= EARLY_SECONDS),
                    default=0)
        peaks = (run.usage.memory_bytes, run.usage.disk_bytes) if run.usage else ()
        rows.append([arch, f"{summary['cpu_seconds']:.1f}", summary["formats"],
                     round(summary["formats"] / summary["cpu_seconds"]),
                     share(early, history[-1].causes),
                     *([f"{size / 1e6:,.1f}" for size in peaks] or ["not sampled"] * 2)])
    return ("## Cost of a default run\n\nMemory is the sum over all its processes.\n\n"
            + table(["architecture", "CPU-seconds", "formats", "formats a CPU-second",
                     f"blaming causes within {EARLY_SECONDS} CPU-seconds", "peak memory, MB",
                     "peak disk, MB"], rows))


def cores(bench: Bench) -> str:
    rows = []
    for arch in bench.architectures:
        one = bench.structured(arch, "full")
        two = bench.run(arch, "full-two-jobs", *bench.limit(), jobs=2)
        rows.append([arch, *(f"{run.summary['seconds']:.1f}" for run in (one, two)),
                     f"{one.summary['seconds'] / two.summary['seconds']:.2f}",
                     *(f"{run.cores_busy():.2f}" for run in (one, two))])
    return ("## Two cores against one\n\nThe speed-up is valid only on an idle machine, where one "
            "job keeps 1.00 cores busy.\n\n"
            + table(["architecture", "seconds, 1 job", "seconds, 2 jobs", "speed-up",
                     "cores busy, 1 job", "cores busy, 2 jobs"], rows))
