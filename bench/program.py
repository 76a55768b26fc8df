"""Runs the built program, and reads what it writes."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
ARCHITECTURES = ("ppc64", "aarch64", "x86_64")
BLAMES = {"wrong-text", "wrong-length", "accepts-invalid", "rejects-valid", "crash", "hang"}

Json = dict[str, Any]


def output_of(*command: object, lines: Iterable[str] = (), allowed: tuple[int, ...] = (0,),
              environment: dict[str, str] | None = None) -> str:
    words = [str(word) for word in command]
    result = subprocess.run(words, input="".join(f"{line}\n" for line in lines), text=True,
                            capture_output=True, env=environment)
    if result.returncode not in allowed:
        sys.exit(f"{' '.join(words)} ended with status {result.returncode}:\n{result.stderr}")
    return result.stdout


@dataclass
class Teasel:
    path: Path
    environment: dict[str, str] = field(default_factory=lambda: dict(os.environ))

    def __call__(self, *arguments: object) -> str:
        return output_of(self.path, *arguments, environment=self.environment)

    def check(self, arch: str, inputs: Iterable[str], *options: object) -> list[Json]:
        lines = list(inputs)
        text = lines and output_of(self.path, "check", "--arch", arch, "--json", "--file", "-",
                                   *options, lines=lines, allowed=(0, 1),
                                   environment=self.environment)
        return [json.loads(line) for line in (text or "").splitlines()]

    def records(self, folder: Path, kind: str) -> Iterator[Json]:
        """Streamed, since a run's findings can fill gigabytes."""
        with subprocess.Popen([self.path, "export", folder, "--format", kind],
                              stdout=subprocess.PIPE, env=self.environment) as export:
            assert export.stdout
            yield from map(json.loads, export.stdout)
        if export.returncode:
            sys.exit(f"cannot export the {kind} of {folder}")

    def summary(self, folder: Path) -> Json:
        summary, = self.records(folder, "summary")
        return summary

    def decoders(self, arch: str, *options: object) -> list[Json]:
        """The decoders of a run with these options, each with its adapter and settings."""
        with tempfile.TemporaryDirectory() as folder:
            self("run", "--arch", arch, "--strategy", "random", "--max-inputs", 1, "--jobs", 1,
                 "--out", Path(folder) / "run", *options)
            return list(self.summary(Path(folder) / "run")["decoders"])


def decoding_of(record: Json, decoder: str) -> Json:
    decoding: Json = next(entry for entry in record["decodings"] if entry["decoder"] == decoder)
    return decoding
