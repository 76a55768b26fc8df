"""submit, on a real Slurm of one node. `make test-slurm` runs this; `make test` does not.

The daemons keep their files in a private folder, listen only on loopback, and end with the test.
"""

import getpass
import os
import re
import socket
import subprocess
import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest

import toy
from conftest import export, refusal, summary, teasel, wait_until

CONFIGURATION = """
ClusterName=teasel
SlurmctldHost=localhost(127.0.0.1)
SlurmctldPort={ports[0]}
SlurmdPort={ports[1]}
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser={user}
SlurmdUser={user}
AuthInfo=socket={home}/munge.socket
StateSaveLocation={home}/state
SlurmdSpoolDir={home}/spool
SlurmctldPidFile={home}/slurmctld.pid
SlurmdPidFile={home}/slurmd.pid
MailProg=/bin/true
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
NodeName=localhost NodeAddr=127.0.0.1 CPUs=4
PartitionName=only Nodes=localhost Default=YES
"""
# Slurm listens on the address of the host's name, so the daemons are told that it is localhost.
ON_LOOPBACK = {"LD_PRELOAD": "libnss_wrapper.so", "NSS_WRAPPER_HOSTNAME": "localhost"}
# Each of four shards meets some of the toy's three instructions.
SWEEP = ["--strategy", "sweep", "--mask", "00xxxx00 0xx00x0x x0000000 0000000x", "--timeout", 60]


def output(*command):
    return subprocess.run(command, capture_output=True, text=True).stdout.strip()


def free_ports():
    with socket.create_server(("127.0.0.1", 0)) as a, socket.create_server(("127.0.0.1", 0)) as b:
        return [a.getsockname()[1], b.getsockname()[1]]


def listening_addresses(ports):
    rows = (line.split() for table in Path("/proc/net").glob("tcp*")
            for line in table.read_text().splitlines()[1:])
    return [row[1].split(":")[0] for row in rows
            if row[3] == "0A" and int(row[1].split(":")[1], 16) in ports]


@contextmanager
def daemon(name, *options):
    with subprocess.Popen([f"/usr/sbin/{name}", *options],
                          env={**os.environ, **ON_LOOPBACK}) as process:
        try:
            yield
        finally:
            process.terminate()


def wait_for_the_jobs():
    wait_until(lambda: not output("squeue", "--noheader"))


@pytest.fixture
def slurm(monkeypatch):
    with ExitStack() as stack:
        # Not pytest's folder, whose path can be too long for a socket.
        home = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        ports = free_ports()
        (home / "slurm.conf").write_text(
            CONFIGURATION.format(home=home, ports=ports, user=getpass.getuser()))
        for name in [name for name in os.environ if re.match("S(LURM|BATCH|QUEUE|CANCEL)_", name)]:
            monkeypatch.delenv(name)
        monkeypatch.setenv("SLURM_CONF", str(home / "slurm.conf"))
        subprocess.run(["/usr/sbin/mungekey", f"--keyfile={home}/munge.key"], check=True)
        # Without --force, munged wants its socket to be open to all users.
        stack.enter_context(daemon(
            "munged", "--foreground", "--force", f"--key-file={home}/munge.key",
            f"--socket={home}/munge.socket", f"--pid-file={home}/munged.pid",
            f"--seed-file={home}/munged.seed"))
        wait_until((home / "munge.socket").exists)
        stack.enter_context(daemon("slurmctld", "-D"))
        wait_until(lambda: listening_addresses(ports))
        stack.enter_context(daemon("slurmd", "-D", "-N", "localhost"))
        wait_until(lambda: output("sinfo", "--noheader", "--format=%T") == "idle")
        assert listening_addresses(ports) == ["0100007F"] * 2
        yield
        output("scancel", "--partition=only")
        wait_for_the_jobs()


def stalling_in_shard_1(options):
    """While the file "stall" exists, that shard's decoder stalls as soon as its run has begun."""
    stall = ('toy=if [ "$SLURM_ARRAY_TASK_ID" = 1 -a -e stall -a -e */shards/1/run.sqlite ]; '
             "then touch stalled; sleep 60; fi; ")
    return [word.replace("toy=", stall, 1) for word in options]


def test_a_sweep_with_a_killed_task_is_finished_by_submitting_again(slurm):
    folder = Path("it's 100%a $weep")
    options = [*stalling_in_shard_1(toy.options("unsigned", "swapped", "rejects")), *SWEEP]
    command = ["submit", "--out", folder, "--shards", 4, "--sbatch=--time=5", "--", *options]
    Path("stall").touch()
    array = re.match(r"Job (\d+) runs 4 of 4 shards", teasel(*command).stdout)[1]
    wait_until(Path("stalled").exists)
    assert "still queued or running" in refusal(*command)
    subprocess.run(["scancel", "--signal=KILL", "--full", f"{array}_1"], check=True)
    wait_for_the_jobs()
    assert re.search("shard 1/4 .* is unfinished", (folder / "logs/merge.log").read_text())

    def times_of_the_sound_shards():
        return [(folder / f"shards/{i}/run.sqlite").stat().st_mtime_ns for i in (0, 2, 3)]

    before = times_of_the_sound_shards()
    Path("stall").unlink()
    assert "with other options" in refusal(*command, "--seed", 2)
    assert "runs 1 of 4 shards: 1." in teasel(*command).stdout
    wait_for_the_jobs()
    assert times_of_the_sound_shards() == before
    assert "Nothing is left to do" in teasel(*command).stdout

    teasel("run", "--out", "whole", "--jobs", 1, *options)
    assert summary("whole")["blaming_causes"] == 3
    for kind in "inputs", "findings", "causes":
        assert export(folder, kind) == export("whole", kind)
    assert (folder / "report.html").exists()
