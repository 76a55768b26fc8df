"""libopcodes with planted faults: builds it, and tells which fault an input triggers."""

import csv
import os
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from c_tools import SETTINGS_SOURCES
from program import ROOT, Teasel, output_of

NAME = "planted"
SOURCES = ROOT / "bench" / "faults"
TABLE = SOURCES / "faults.tsv"


@dataclass(frozen=True)
class Fault:
    arch: str
    name: str
    kind: str
    spread: str
    witnesses: tuple[str, ...]


def read_faults(table: Path = TABLE) -> list[Fault]:
    with table.open() as file:
        return [Fault(row["arch"], row["name"], row["kind"], row["spread"],
                      tuple(row["witnesses"].split()))
                for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)]


class PlantedDecoder:
    def __init__(self, program: Path, folder: Path, table: Path = TABLE, choice: str = "all"):
        """Registers the decoder under `folder`, where only `self.teasel` looks."""
        folder = folder.resolve()
        self.table = table.resolve()
        self.choice = choice
        self.faults = [fault for fault in read_faults(table)
                       if choice == "all" or fault.name in choice.split(",")]
        self.teasel = Teasel(program, {**os.environ, "XDG_DATA_HOME": str(folder)})
        self.teasel("add", NAME, "--adapter", "gnu", "--prefix", "/usr", "--arch", "x86_64",
                    "--source", SOURCES / "adapter.c", "--ldflags", "-lpcre2-8")
        self._settings: dict[str, list[str]] = {}
        self._which_fault = folder / "which-fault"
        output_of("cc", "-O2", "-D_GNU_SOURCE", "-I", ROOT / "include", "-o", self._which_fault,
                  SOURCES / "which_fault.c", SOURCES / "adapter.c",
                  *SETTINGS_SOURCES,
                  "-lopcodes-multiarch", "-lbfd-multiarch", "-lpcre2-8")

    def options(self, choice: str | None = None) -> list[str]:
        """For `run` and `check`."""
        return ["--blame", NAME, "--decoder-option", f"{NAME}:table={self.table}",
                "--decoder-option", f"{NAME}:faults={choice or self.choice}"]

    def triggered(self, arch: str, inputs: Iterable[str]) -> list[str | None]:
        """For each input, the fault that changes its answer."""
        if arch not in self._settings:
            decoder, = self.teasel.decoders(arch, "--decoders", NAME, *self.options())
            self._settings[arch] = decoder["settings"]
        names = output_of(self._which_fault, *self._settings[arch], lines=inputs)
        return [None if name == "-" else name for name in names.split()]
