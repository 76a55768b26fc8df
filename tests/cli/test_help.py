"""--help, the man page and the shells' completions, which all come from the tables of options."""

import functools
import os
import pty
import re
import select
import subprocess
from pathlib import Path

import pytest

from conftest import PROGRAM, ROOT, commands, inventory, require, teasel, tool


@functools.lru_cache(maxsize=None)
def options_of(command):
    return re.findall(r"^  (--[\w-]+)", teasel(command, "--help").stdout, re.M)


def test_the_version_is_the_projects():
    version = re.search(r"project\(teasel VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())
    assert teasel("--version").stdout == f"teasel {version[1]}\n"


def test_each_way_to_ask_gives_the_same_help():
    texts = {teasel(*words).stdout for words in (["run", "--help"], ["run", "-h"], ["help", "run"])}
    assert len(texts) == 1 and "--arch A" in texts.pop()


def test_the_man_page_is_clean_and_has_every_option_and_example():
    page = subprocess.run([tool("man"), "--warnings=w", "-l", PROGRAM.parent / "teasel.1"],
                          env={**os.environ, "MANWIDTH": "200", "LC_ALL": "C.UTF-8"},
                          capture_output=True, text=True, check=True)
    assert page.stderr == ""
    _, *parts = re.split(r"^   (\w+)$", page.stdout, flags=re.M)
    sections = dict(zip(parts[::2], parts[1::2]))
    assert list(sections) == list(commands())
    for command, examples in commands().items():
        assert re.findall(r"\n\n {7}(--[\w-]+)", sections[command]) == options_of(command)
        assert all(line.strip() in sections[command] for line in examples.splitlines())


def test_every_option_is_completed():
    for command in commands():
        offered = teasel("--complete", command, "--").stdout.splitlines()[2:]
        assert [line.split("\t")[0] for line in offered] == options_of(command) + ["--help"]


def test_every_architecture_is_completed():
    offered = teasel("--complete", "map", "--arch", "").stdout.splitlines()[2:]
    assert offered == [architecture["name"] for architecture in inventory()["architectures"]]


# What is typed before a tab, and the words that the shell then makes of the line.
COMPLETIONS = {
    "mer": "merge",
    "--ver": "--version",
    "help exp": "help|export",
    "run --max-i": "run|--max-inputs",
    "run --arch aar": "run|--arch|aarch64",
    "run --arch=sp": "run|--arch=sparc64",
    "run --strategy sw": "run|--strategy|sweep",
    "run --syntax i": "run|--syntax|intel",
    "check --hex-order w": "check|--hex-order|word",
    "check --decoders gnu,caps": "check|--decoders|gnu,capstone",
    "check --blame=gnu,caps": "check|--blame=gnu,capstone",
    "check --file my\\ i": "check|--file|my inputs.txt",
    "run --corpus=my\\ i": "run|--corpus=my inputs.txt",
    "export hunt --format ju": "export|hunt|--format|junit",
    "add mine --adapter zy": "add|mine|--adapter|zydis",
    "show my": "show|my run",
    "submit --out o -- --strat": "submit|--out|o|--|--strategy",
}

SHELLS = {
    "bash": (["--norc", "-i"], f"source '{ROOT}/packaging/teasel.bash'"),
    "zsh": (["-f", "-i"], "fpath=($PWD/functions $fpath); autoload compinit; compinit -u -D"),
}


def read_until(terminal, pattern):
    screen = ""
    while not re.search(pattern, screen):
        assert select.select([terminal], [], [], 60)[0], screen
        screen += os.read(terminal, 4096).decode()
    return re.search(pattern, screen)[1]


@pytest.mark.parametrize("shell", SHELLS)
def test_the_tab_key_in_a_real_shell(shell):
    require("gnu", "capstone")
    for folder in "my run", "functions":
        Path(folder).mkdir()
    Path("my inputs.txt").touch()
    Path("functions/_teasel").symlink_to(ROOT / "packaging" / "teasel.zsh")
    options, start = SHELLS[shell]
    environment = {**os.environ, "PATH": f"{PROGRAM.parent}:{os.environ['PATH']}", "TERM": "dumb",
                   "HOME": os.getcwd()}
    terminal, its_end = pty.openpty()
    with subprocess.Popen([tool(shell), *options], stdin=its_end, stdout=its_end, stderr=its_end,
                          env=environment, start_new_session=True) as process:
        try:
            os.write(terminal, f"{start}; show() {{ local IFS='|'; echo \"<$((1))$*>\"; }}; "
                     "bindkey -e; PS1='ready'$((1))\n".encode())
            read_until(terminal, "(ready1)")
            for typed, words in COMPLETIONS.items():
                # Ctrl-A goes to the start of the line.
                os.write(terminal, f"teasel {typed}\t\x01show \n".encode())
                assert read_until(terminal, r"(?s)<1teasel\|(.*?)/?>.*ready1") == words
        finally:
            process.kill()
            os.close(terminal)
            os.close(its_end)
