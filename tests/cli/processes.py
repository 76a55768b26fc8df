"""Starting the program in the background, and seeing what it starts and leaves."""

import contextlib
import os
import subprocess
import uuid
from pathlib import Path

import pytest
from conftest import PROGRAM, wait_until


def processes_marked(mark):
    found = []
    for environment in Path("/proc").glob("[0-9]*/environ"):
        try:
            if mark.encode() in environment.read_bytes():
                found.append(int(environment.parent.name))
        except OSError:
            continue  # it has ended, or is another user's
    return found


@contextlib.contextmanager
def started(*arguments, wrapper=(), program=PROGRAM, **options):
    """The running command. It must leave no process and no temporary file."""
    if not Path("/proc/self").exists():
        pytest.skip("/proc is not mounted")
    mark = uuid.uuid4().hex
    temporary = Path("temporary").resolve()
    temporary.mkdir(exist_ok=True)
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
    with subprocess.Popen([*wrapper, program, *map(str, arguments)], text=True,
                          env={**os.environ, "MARK": mark, "TMPDIR": str(temporary)},
                          **options) as process:
        process.descendants = lambda: set(processes_marked(mark)) - {process.pid}
        try:
            yield process
        finally:
            process.kill()
    wait_until(lambda: not process.descendants())
    assert not list(temporary.iterdir())
