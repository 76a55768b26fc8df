"""Measures what a command and its children use, from /proc and rusage."""

import contextlib
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass, field
from pathlib import Path

TICK_SECONDS = 1 / os.sysconf("SC_CLK_TCK")
SAMPLE_SECONDS = 0.05
SAMPLES_A_WEIGHING = 10  # reading a process's memory map is slow


@dataclass
class Usage:
    """Teasel's CPU time and the total are exact. A worker's is sampled, so up to one period of it
    counts as the assemblers', which are what remains."""
    total_seconds: float = 0
    own_seconds: float = 0
    worker_seconds: dict[str, float] = field(default_factory=dict)
    memory_bytes: int = 0
    disk_bytes: int = 0


def _read(pid: int, name: str) -> str:
    """Empty once the process is gone."""
    with contextlib.suppress(OSError):
        return Path(f"/proc/{pid}/{name}").read_text()
    return ""


def _children(pid: int) -> list[int]:
    with contextlib.suppress(OSError):
        return [int(child) for task in os.listdir(f"/proc/{pid}/task")
                for child in _read(pid, f"task/{task}/children").split()]
    return []


def _family(pid: int) -> list[int]:
    return [pid, *(member for child in _children(pid) for member in _family(child))]


def _cpu_seconds(pid: int, with_ended_children: bool = True) -> float:
    fields = _read(pid, "stat").rpartition(")")[2].split()
    return sum(map(int, fields[11:15 if with_ended_children else 13])) * TICK_SECONDS


def _memory_bytes(pid: int) -> int:
    """The proportional set size, which counts a page that processes share once among them."""
    return sum(1024 * int(line.split()[1]) for line in _read(pid, "smaps_rollup").splitlines()
               if line.startswith("Pss:"))


def _folder_bytes(folder: Path) -> int:
    size = 0
    for path in folder.glob("*"):
        with contextlib.suppress(OSError):
            size += path.stat().st_size
    return size


def _sample_workers(pid: int, seconds: dict[tuple[str, int], float]) -> None:
    for child in _children(pid):
        program = Path(_read(child, "cmdline").partition("\0")[0])
        if program.name == "worker" or program.parent.match("libexec/teasel"):
            key = (program.name, child)
            seconds[key] = max(seconds.get(key, 0), sum(map(_cpu_seconds, _family(child))))


def measure(command: list[str], environment: dict[str, str], folder: Path) -> Usage:
    """`folder` is where the command writes."""
    usage = Usage()
    workers: dict[tuple[str, int], float] = {}
    with tempfile.TemporaryFile("w+") as log, subprocess.Popen(
            command, env=environment, stdout=log, stderr=log) as process:
        samples = 0
        # It is left unreaped, so that /proc still has its own time at the end.
        while not os.waitid(os.P_PID, process.pid, os.WEXITED | os.WNOHANG | os.WNOWAIT):
            _sample_workers(process.pid, workers)
            if samples % SAMPLES_A_WEIGHING == 0:
                usage.memory_bytes = max(usage.memory_bytes,
                                         sum(map(_memory_bytes, _family(process.pid))))
                usage.disk_bytes = max(usage.disk_bytes, _folder_bytes(folder))
            samples += 1
            time.sleep(SAMPLE_SECONDS)
        usage.own_seconds = _cpu_seconds(process.pid, with_ended_children=False)
        _, status, resources = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            log.seek(0)
            sys.exit(f"{' '.join(command)} ended with status {process.returncode}:\n{log.read()}")
    usage.total_seconds = resources.ru_utime + resources.ru_stime
    usage.disk_bytes = max(usage.disk_bytes, _folder_bytes(folder))
    for (name, _), seconds in workers.items():
        usage.worker_seconds[name] = usage.worker_seconds.get(name, 0) + seconds
    return usage
