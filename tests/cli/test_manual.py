"""Runs the commands in the manual and in --help, and follows the manual's links.

A page's sh and console blocks run in order, in one folder, with bounded_teasel.py as `teasel`.
"""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from conftest import PROGRAM, ROOT, bulky, commands, oldest_llvm, require

PAGES = {str(path.relative_to(ROOT)): path.read_text()
         for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}
FENCE = re.compile(r"^```(\w*)\n(.*?)^```$", re.M | re.S)

# Pages whose blocks another test runs.
TESTED_BY = {"docs/ci.md": "test_baseline.py", "docs/architectures.md": "test_own_architecture.py"}

# A block that matches one of these is skipped, for this reason.
CANNOT_RUN = {
    r"^make\b": "make starts these tests; CI runs its other targets",
    r"^bench/": "a benchmark takes minutes",
    r"\bnpm ci\b": "test_iced_example.py installs and runs that example",
    r"--adapter (xed|dyninst|sleigh)": "test_unpackaged_decoders.py runs these, where they exist",
    r"teasel submit": "it needs a cluster; `make test-slurm` starts one",
}

# What a reader would have, and what stands in for it.
REPLACED = {"build/teasel": "teasel", "/opt/capstone": "/usr",
            "~/llvm-project/build": '"$(llvm-config-14 --prefix)"'}

# Files that a reader would have, and how each is made for a block that reads it.
SMALL_RUN = "echo 18903ff8 | teasel run --arch aarch64 --strategy corpus --corpus - --out NAME"
MADE = {
    "my-run": SMALL_RUN,
    "hunt": SMALL_RUN,
    "last-release": SMALL_RUN,
    "today": f"teasel add mine --adapter capstone --prefix /usr --arch aarch64; {SMALL_RUN} "
             "--blame mine",
    "known.txt": "touch NAME",
    "capstone.answers": "echo 1f2003d5 | teasel run --arch ARCH --strategy corpus --corpus - "
                        "--out answered; teasel export answered --format answers --out NAME",
    "inputs.txt": "echo 18903ff8 > NAME",
    "program.o": "echo nop | ARCH-linux-gnu-as -o NAME",
    "libc.so.6": "echo nop | ARCH-linux-gnu-as -o NAME",
    "./adapter.c": f"cp {shlex.quote(str(ROOT / 'examples/adapter.c'))} NAME; "
                   "mkdir -p mine/lib; ar rc mine/lib/libmine.a",
}

# These print the same on each machine, but for ids, which depend on the decoders' versions.
STABLE = re.compile(r"(build/)?teasel (check|map|--version)\b")


def blocks_of(page):
    return [(kind, text) for kind, text in FENCE.findall(PAGES[page]) if kind in ("sh", "console")]


def reason_to_skip(text):
    commands_only = re.sub(r"^\$ ", "", text, flags=re.M)
    return next((reason for pattern, reason in CANNOT_RUN.items()
                 if re.search(pattern, commands_only, re.M)), None)


@pytest.fixture
def shell():
    """Runs a script as a reader would, and returns its output."""
    require("capstone", "gnu", "llvm", "zydis")
    program = Path("bin/teasel").resolve()
    program.parent.mkdir()
    wrapper = shlex.join([sys.executable, "-S", str(ROOT / "tests/cli/bounded_teasel.py")])
    program.write_text(f'#!/bin/sh\nexec {wrapper} "$@"\n')
    program.chmod(0o755)
    environment = {**os.environ, "PATH": f"{program.parent}:{os.environ['PATH']}",
                   "TEASEL": str(PROGRAM), "HOME": os.getcwd()}

    def run(script):
        for shown, real in REPLACED.items():
            script = script.replace(shown, real)
        script = re.sub(r"\b(llvm(?:-config)?)-14\b", oldest_llvm().replace("llvm", r"\1"), script)
        for name, recipe in MADE.items():
            is_read = re.search(rf"(?<!--out) {re.escape(name)}(\s|$)", script)
            if is_read and f"--out {name}" not in script and not Path(name).exists():
                arch = re.search(r"--arch (\w+)|$", script)[1] or ""
                recipe = recipe.replace("NAME", name).replace("ARCH", arch)
                script = f"{{ {recipe}; }} > /dev/null\n{script}"
        result = subprocess.run(["bash", "-eo", "pipefail", "-c", script], env=environment,
                                stdin=subprocess.DEVNULL, capture_output=True, text=True,
                                timeout=600)
        assert result.returncode == 0 and "Sanitizer" not in result.stderr, script + result.stderr
        return result.stdout
    return run


def folded(output):
    return re.sub(r"cause [0-9a-f]{12}", "cause ID", " ".join(output.split()))


def run_console(shell, text):
    for command, shown in re.findall(r"^\$ ((?:.*\\\n)*.*\n)((?:(?!\$ ).*\n)*)", text, re.M):
        output = shell(command)
        if STABLE.match(command):
            pattern = ".*".join(re.escape(folded(part)) for part in shown.split("..."))
            assert re.fullmatch(pattern, folded(output)), output


@pytest.mark.parametrize("page", [
    page for page in PAGES
    if page not in TESTED_BY and not all(reason_to_skip(text) for _, text in blocks_of(page))])
@bulky
def test_a_pages_commands(shell, page):
    for kind, text in blocks_of(page):
        if reason_to_skip(text):
            continue
        if kind == "console":
            run_console(shell, text)
        else:
            shell(text)


@bulky
def test_the_examples_in_the_help(shell):
    for command, examples in commands().items():
        assert f"  teasel {command}" in examples and not re.search(r"\b(ARCH|HEX)\b", examples)
        if not reason_to_skip(examples):
            shell(examples)


@pytest.mark.parametrize("page, text", [
    (page, text) for page in PAGES if page not in TESTED_BY for _, text in blocks_of(page)
    if reason_to_skip(text)], ids=lambda text: text.split("\n")[0][:30])
def test_a_block_that_cannot_run_here(page, text):
    """Only its targets of make are checked."""
    for target in re.findall(r"^make ([a-z-]+)", text, re.M):
        assert f"\n{target}:" in (ROOT / "Makefile").read_text()
    pytest.skip(f"{page}: {reason_to_skip(text)}")


def anchors_of(path):
    headings = re.findall(r"^#+ (.*)", FENCE.sub("", path.read_text()), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links_of(page):
    prose = re.sub(r"`[^`\n]*`", "code", FENCE.sub("", PAGES[page]))
    return re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", prose)


def test_links_lead_somewhere():
    broken = []
    for page in PAGES:
        for file, anchor in links_of(page):
            target = (ROOT / page).parent / file if file else ROOT / page
            if not target.exists() or (anchor and anchor not in anchors_of(target)):
                broken.append((page, file, anchor))
    assert broken == []


def test_the_readme_lists_every_page():
    assert set(PAGES) - {file for file, _ in links_of("README.md")} == {"README.md"}
