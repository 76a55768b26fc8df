"""Small runs for the tests of show, the page and the exports, and ways to try those exports."""

import json
import re
import sqlite3
import subprocess
from pathlib import Path

import awkward
import listed
from conftest import (PROGRAM, assembler, export, json_lines, require, teasel, tool,
                      version_of, with_faulty_capstone)


def run_on(arch, decoders, inputs, *options, program=PROGRAM):
    """Judges these inputs in the folder "run", and returns its causes."""
    Path("inputs.hex").write_text("\n".join(inputs))
    teasel("run", "--arch", arch, "--decoders", require(*decoders), "--strategy", "corpus",
           "--corpus", "inputs.hex", "--jobs", 1, "--out", "run", *options, program=program)
    return json_lines(export("run", "causes"))


def run_on_faulty(arch, decoders, inputs):
    return run_on(arch, decoders, inputs, program=with_faulty_capstone())


def run_with_awkward_decoder():
    """Returns the causes of their texts, by their witnesses."""
    causes = run_on("x86_64", ["gnu", "llvm"], awkward.ANSWERS, *awkward.OPTIONS)
    return {cause["witness"]: cause for cause in causes if cause["verdict"] == "wrong-text"}


def run_with_every_group():
    """A lenient cause, a bug, a dispute and a gap, all of the decoder "mine"."""
    answers = {"f001c0": "lock add %eax,%eax", "f001c9": "add %ecx,%ecx", "66ebfd": "nop",
               "c4e27adac0": None}
    sm4 = listed.options("new", {"c4e27adac0": "vsm4key4 %xmm0,%xmm0,%xmm0"})
    return run_on("x86_64", ["gnu", "zydis"], answers, *listed.options("mine", answers), *sm4)


def cause_of(causes, decoder, verdict):
    return next(cause for cause in causes
                if (cause["decoder"], cause["verdict"]) == (decoder, verdict))


def rewrite_causes(change):
    """Stands in for a run that is hard to provoke."""
    with sqlite3.connect("run/run.sqlite") as database:
        database.execute("DELETE FROM checksums")
        for row, record in database.execute("SELECT rowid, record FROM causes").fetchall():
            database.execute("UPDATE causes SET record = ? WHERE rowid = ?",
                             (json.dumps(change(json.loads(record))), row))
    database.close()


def shell(command):
    return subprocess.run(["bash", "-o", "pipefail", "-c", command], capture_output=True,
                          errors="replace")


def reproduce(cause):
    """What the command of a cause's bug report prints, with white space squeezed."""
    report = export("run", "markdown", "--cause", cause["id"])
    result = shell(re.search(r"^```+sh\n(.*)\n", report, re.M)[1])
    return " ".join((result.stdout + result.stderr).split())


def lit_passes(test, llvm_mc):
    """Runs a test's RUN lines as lit does."""
    Path("test.txt").write_text(test)
    commands = re.findall(r"RUN:(.*)", test)
    assert commands
    file_check = tool(f"FileCheck-{version_of('llvm')[0]}")
    return all(shell(command.replace("llvm-mc", llvm_mc).replace("%s", "test.txt")
                     .replace("FileCheck", file_check)).returncode == 0
               for command in commands)


def dump_test_passes(arch, path):
    """Runs a .d file as binutils' run_dump_test does."""
    header, body = path.read_text().split("#...\n")
    options = dict(re.findall(r"^#(\w+): *(.*)", header, re.M))
    dump = shell(f"{assembler(arch, 'GNU as')} {options['as']} {path.with_suffix('.s')} -o t.o && "
                 f"{tool('objdump')} {options['objdump']} t.o")
    assert dump.returncode == 0, dump.stderr
    label, *patterns = (line for line in body.splitlines() if not line.startswith("#"))
    lines = re.split(f"^{label}\n", dump.stdout, flags=re.M)[1].splitlines()
    return (all(re.fullmatch(pattern, line) for pattern, line in zip(patterns, lines))
            and (len(lines) == len(patterns) or body.endswith("#pass\n")))
