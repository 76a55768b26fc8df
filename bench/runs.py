"""The benchmark's runs. Each is made when a figure first needs it, unless its folder exists."""

import contextlib
import functools
import json
import sqlite3
import sys
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import NamedTuple

from planted_decoder import PlantedDecoder
from program import Json, Teasel
from usage import Usage, measure


class Moment(NamedTuple):
    cpu_seconds: float
    inputs: int
    formats: int
    causes: int


@dataclass
class Run:
    folder: Path
    summary: Json
    usage: Usage | None  # None for a run that the benchmark did not make

    def cores_busy(self) -> float:
        return float(self.summary["cpu_seconds"] / self.summary["seconds"])

    def history(self) -> list[Moment]:
        """The run records wall time. With one job on an idle machine that is CPU time; otherwise
        the scaling here is right only if the run's share of a core was steady."""
        scale = self.cores_busy()
        address = (self.folder / "run.sqlite").resolve().as_uri() + "?mode=ro"
        with contextlib.closing(sqlite3.connect(address, uri=True)) as database:
            return [Moment(seconds * scale, *counts) for seconds, *counts in database.execute(
                "SELECT seconds, inputs, formats, causes FROM history ORDER BY rowid")]


@dataclass
class Bench:
    build: Path
    folder: Path
    scratch: Path
    architectures: list[str]
    sweeps: list[Path]
    quick: bool
    max_inputs: int | None

    def __post_init__(self) -> None:
        self.teasel = Teasel(self.build / "teasel")
        self.used: dict[str, Run] = {}

    @functools.cached_property
    def planted(self) -> PlantedDecoder:
        return PlantedDecoder(self.teasel.path, self.scratch)

    def run(self, arch: str, name: str, *options: object, jobs: int = 1,
            planted: bool = False) -> Run:
        folder = self.folder / f"{arch}-{'planted-' * planted}{name}"
        usage_file = folder / "usage.json"
        if not folder.exists():
            print(f"Running {folder.name}", file=sys.stderr)
            teasel = self.planted.teasel if planted else self.teasel
            command = [teasel.path, "run", "--arch", arch, "--jobs", jobs, "--out", folder,
                       *options, *(self.planted.options() if planted else ())]
            usage = measure([str(word) for word in command], teasel.environment, folder)
            usage_file.write_text(json.dumps(asdict(usage)))
        if folder.name not in self.used:
            self.used[folder.name] = Run(
                folder, self.teasel.summary(folder),
                Usage(**json.loads(usage_file.read_text())) if usage_file.exists() else None)
        return self.used[folder.name]

    def limit(self) -> list[object]:
        return ["--max-inputs", self.max_inputs] if self.max_inputs else []

    def structured(self, arch: str, strategy: str, planted: bool = False) -> Run:
        return self.run(arch, strategy, "--strategy", strategy, *self.limit(), planted=planted)

    def random_as_long_as(self, arch: str, strategy: str, planted: bool = False) -> Run:
        # Both runs describe their causes afterwards, which `--time` does not count.
        run = self.structured(arch, strategy, planted)
        seconds = run.history()[-1].cpu_seconds / run.cores_busy()
        return self.run(arch, f"random-as-{strategy}", "--strategy", "random",
                        "--time", f"{seconds:.2f}", planted=planted)

    def rivals(self, arch: str, planted: bool = False) -> dict[str, Run]:
        return {"full": self.structured(arch, "full", planted),
                "paper": self.structured(arch, "paper", planted),
                "random": self.random_as_long_as(arch, "full", planted)}
