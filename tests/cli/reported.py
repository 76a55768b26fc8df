"""Small runs for the tests of show, the page and the exports."""

import json
import shlex
import sqlite3
import sys
from pathlib import Path

from conftest import export, json_lines, require, teasel

# Each could end an element, a fence, a quotation or a comment, or give a test runner an order.
AWKWARD_TEXTS = [
    "</script><img src=x onerror=document.title='broken'>",
    "<!--<script> /*data*/ /*page.js*/",
    "nop ``` | [a](b) `",
    "x'; touch broken; \"$(touch broken)\"",
    "nop RUN: touch broken CHECK: END. {{.*}} [[X]]",
    "nop \x1b[2J \\ : - #",
]


def run_on(arch, decoders, inputs, *options):
    """Judges these inputs in the folder "run", and returns its causes."""
    Path("inputs.hex").write_text("\n".join(inputs))
    teasel("run", "--arch", arch, "--decoders", require(*decoders), "--strategy", "corpus",
           "--corpus", "inputs.hex", "--jobs", 1, "--out", "run", *options)
    return json_lines(export("run", "causes"))


def run_with_awkward_decoder(text):
    """Returns the cause of an external decoder that reads one instruction as this text."""
    Path("decoder.py").write_text(
        "import sys\n"
        "for line in sys.stdin:\n"
        f"    print('1\\t' + {text!r} if line.startswith('f4') else\n"
        "          '1\\tnop' if line.startswith('90') else 'invalid', flush=True)\n")
    causes = run_on("x86_64", ["gnu", "llvm", "capstone"], ["f4"], "--external",
                    f"mine={shlex.quote(sys.executable)} decoder.py")
    cause, = (cause for cause in causes if cause["decoder"] == "mine")
    return cause


def cause_of(causes, decoder, verdict):
    return next(cause for cause in causes
                if (cause["decoder"], cause["verdict"]) == (decoder, verdict))


def rewrite_causes(change):
    """Stands in for a run that is hard to provoke."""
    with sqlite3.connect("run/run.sqlite") as database:
        for row, record in database.execute("SELECT rowid, record FROM causes").fetchall():
            database.execute("UPDATE causes SET record = ? WHERE rowid = ?",
                             (json.dumps(change(json.loads(record))), row))
    database.close()
