"""Files are replaced whole or not at all, damage is noticed, and odd file systems work."""

import json
import os
import resource
import shutil
import sqlite3
import stat
import subprocess
from contextlib import closing
from pathlib import Path

import pytest
from conftest import PROGRAM, export, json_lines, refusal, require, summary, teasel, tool

RUN = ["run", "--arch", "ppc64", "--strategy", "corpus", "--corpus", "-"]
INPUTS = "4c000420\n60000000\na4000000\n"


def run(folder, *options, **keywords):
    return teasel(*RUN, "--decoders", require("gnu", "capstone", "llvm"), "--out", folder,
                  *options, input=INPUTS, **keywords)


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stored")
    run(folder, "--baseline", os.devnull, status=1)
    return folder


def limit(kind, most):
    return lambda: resource.setrlimit(kind, (most, most))


def files_in(folder):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


@pytest.mark.parametrize("kind", ["baseline", "findings", "junit", "answers", "fleece", "gas"])
def test_a_failed_export_leaves_the_old_files(stored, kind):
    export(stored, kind, "--out", "out")
    for path in files_in("."):
        path.write_text("old")
    before = files_in(".")
    assert before
    assert "File too large" in refusal("export", stored, "--format", kind, "--out", "out",
                                       preexec_fn=limit(resource.RLIMIT_FSIZE, 16))
    assert files_in(".") == before


def test_a_failed_report_leaves_the_old_page(stored):
    shutil.copytree(stored, "copy")
    before = files_in("copy")
    assert "report.html" in refusal("report", "copy", preexec_fn=limit(resource.RLIMIT_FSIZE, 16))
    assert files_in("copy") == before


def test_an_export_that_meets_damage_leaves_the_old_file(stored):
    shutil.copytree(stored, "copy")
    with closing(sqlite3.connect("copy/run.sqlite", isolation_level=None)) as database:
        database.execute("UPDATE batches SET records = x''")
    Path("out").write_text("old")
    assert "damaged" in refusal("export", "copy", "--format", "findings", "--out", "out")
    assert Path("out").read_text() == "old"


def test_links_and_permissions_are_kept(stored):
    Path("folder").mkdir()
    Path("folder/link").symlink_to("file")
    export(stored, "inputs", "--out", "folder/link")
    Path("folder/file").chmod(0o660)
    export(stored, "baseline", "--out", "folder/link")
    assert Path("folder/link").is_symlink()
    assert Path("folder/file").read_text() == export(stored, "baseline")
    assert stat.S_IMODE(Path("folder/file").stat().st_mode) == 0o660
    Path("loop").symlink_to("loop")
    assert "symbolic links" in refusal("export", stored, "--format", "inputs", "--out", "loop")


def test_descriptors_and_pipes_are_written_to(stored):
    command = [PROGRAM, "export", stored, "--format", "inputs", "--out"]
    assert export(stored, "inputs", "--out", "/dev/stdout") == INPUTS
    with open("log", "wb", buffering=0) as log:
        log.write(b"before\n")
        subprocess.run([*command, "/dev/stdout"], stdout=log, check=True)
        log.write(b"after\n")
    assert Path("log").read_text() == f"before\n{INPUTS}after\n"
    os.mkfifo("pipe")
    with open(os.open("pipe", os.O_RDONLY | os.O_NONBLOCK)) as pipe:
        subprocess.run([*command, "pipe"], check=True)
        assert pipe.read() == INPUTS


@pytest.mark.parametrize("change, kind", [
    ("UPDATE causes SET record = replace(record, '\"count\":1', '\"count\":2')", "baseline"),
    ("DELETE FROM causes WHERE rank = 1", "causes"),
    ("UPDATE run SET summary = replace(summary, '\"seed\":1', '\"seed\":2')", "summary"),
    ("UPDATE comparison SET record = replace(record, '\"new\"', '\"old\"')", "junit")])
def test_a_changed_byte_is_noticed(stored, change, kind):
    shutil.copytree(stored, "copy")
    with closing(sqlite3.connect("copy/run.sqlite", isolation_level=None)) as database:
        database.execute(change)
    message = refusal("export", "copy", "--format", kind)
    assert "copy/run.sqlite is damaged" in message and "checksum" in message


def test_stored_answers_do_not_end_at_a_zero_byte():
    def recheck(text):
        block = (len(text) << 3 | 1).to_bytes(3, "little")  # zstd's, with no compression
        Path("answers").write_bytes(b"\x28\xb5\x2f\xfd\x20" + bytes([len(text)]) + block + text)
        return teasel("recheck", "--arch", "ppc64", "--decoders", require("gnu"), "--answers",
                      "answers", status=(0, 2))

    text = b"teasel-answers\t1\tppc64\t\ndecoder\tgnu\tgnu\t2\ncorrect\t4\tnop\t60000000\n"
    assert recheck(text).returncode == 0
    assert "damaged" in recheck(text + b"\0correct\t4\tblr\t4e800020\n").stderr


WITHOUT_LOCKS = r"""
#include <dlfcn.h>
#include <errno.h>
#include <linux/fcntl.h>
int flock(int fd, int how) { errno = ENOLCK; return -1; }
int fcntl(int fd, int command, long argument) {
    if (command == F_SETLK || command == F_SETLKW || command == F_GETLK) return flock(fd, 0);
    return ((int (*)(int, int, ...))dlsym(RTLD_NEXT, "fcntl"))(fd, command, argument);
}
int fcntl64(int fd, int command, long argument) { return fcntl(fd, command, argument); }
"""


@pytest.fixture
def without_locks():
    """An environment in which every lock fails, as on NFS without its lock daemon."""
    subprocess.run([tool("cc"), "-D_GNU_SOURCE", "-shared", "-fPIC", "-xc", "-o", "mock.so", "-"],
                   input=WITHOUT_LOCKS, text=True, check=True)
    sanitizer = os.environ.get("ASAN_OPTIONS", "") + ":verify_asan_link_order=0"
    return {**os.environ, "LD_PRELOAD": str(Path("mock.so").resolve()), "ASAN_OPTIONS": sanitizer}


def test_a_run_works_without_locks(stored, without_locks):
    assert "has no locks" in run("out", env=without_locks).stderr
    assert sorted(os.listdir("out")) == ["report.html", "run.sqlite"]
    causes = teasel("export", "out", "--format", "causes", env=without_locks).stdout
    assert causes == export(stored, "causes") != ""


def test_the_lock_that_a_kill_left_is_named(stored, without_locks):
    shutil.copytree(stored, "out")
    os.mkdir("out/run.sqlite.lock")
    with subprocess.Popen([PROGRAM, "export", "out", "--format", "inputs"], env=without_locks,
                          text=True, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert "out/run.sqlite.lock stands for one" in process.stderr.readline()
        os.rmdir("out/run.sqlite.lock")
        assert process.stdout.read() == INPUTS


def test_more_shards_merge_than_files_can_be_open(stored):
    """Only three shards have an input, so the others are copies of an empty one."""
    count, made = 100, (0, 33, 66, 99)
    for index in made:
        run(f"shards/{index}", "--shard", f"{index}/{count}")
    empty = summary("shards/0")
    for index in set(range(count)) - set(made):
        shutil.copytree("shards/0", f"shards/{index}")
        with closing(sqlite3.connect(f"shards/{index}/run.sqlite")) as database, database:
            database.execute("PRAGMA synchronous = OFF")
            database.execute("DELETE FROM checksums")
            database.execute("UPDATE run SET summary = ?",
                             [json.dumps({**empty, "shard": f"{index}/{count}"})])
    teasel("merge", "--out", "merged", "shards", preexec_fn=limit(resource.RLIMIT_NOFILE, 50))
    assert export("merged", "inputs") == INPUTS
    assert json_lines(export("merged", "findings")) == json_lines(export(stored, "findings"))


SWEEP = ["--arch", "ppc64", "--decoders", "gnu", "--strategy", "sweep", "--mask",
         "000111xx" + "0" * 24]


def submit_the_most_shards():
    """To a mock of sbatch. Returns the values of its options, by name, for each job."""
    Path("bin").mkdir(exist_ok=True)
    for name, body in ("squeue", ""), ("sbatch", 'printf "%s\\n" "$@" "" >>jobs; echo 1'):
        Path("bin", name).write_text(f"#!/bin/sh\n{body}\n")
        Path("bin", name).chmod(0o755)
    Path("jobs").write_text("")
    teasel("submit", "--out", "sweep", "--shards", 65536, "--", *SWEEP,
           env={**os.environ, "PATH": f"{Path('bin').resolve()}:{os.environ['PATH']}"})
    return [dict(line.partition("=")[::2] for line in job.splitlines())
            for job in Path("jobs").read_text().strip().split("\n\n")]


def test_the_jobs_of_the_most_shards_fit_on_a_command_line():
    require("gnu")
    array, merge = submit_the_most_shards()
    for _ in "run", "finished":
        subprocess.run(array["--wrap"], shell=True, check=True, capture_output=True,
                       env={**os.environ, "SLURM_ARRAY_TASK_ID": "0"})
    assert "*" not in merge["--wrap"]
    result = subprocess.run(merge["--wrap"], shell=True, capture_output=True, text=True)
    assert "20/65536 and 65515 more" in result.stderr
    for index in range(10000, 21000, 2):
        os.symlink("0", f"sweep/shards/{index}")
    assert submit_the_most_shards()[0]["--array"] == "0-65535"
