"""--details and --execute, from `check` to the gates."""

import json
import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import (PROGRAM, bulky, check, export, installation, json_lines, refusal, require,
                      summary, teasel, tool)

# add %ebx,%eax; mov (%rbx),%rax; lea 8(%rbx),%rax; call; and others for the same causes.
INPUTS = ["01d8", "488b03", "488d4308", "e8fb000000", "01ca", "8b0e", "8d4e10", "ffd0", "0118"]
PLANTED = {
    "access": ("01d8", "writes", "eax", "present"),
    "size": ("488b03", "memory-size", "8", "equal"),
    "operands": ("488d4308", "operands", "8", "equal"),
    "range": ("488d4308", "operands", "register", "absent"),
    "groups": ("e8fb000000", "flow", "return", "absent"),
    "target": ("e8fb000000", "target", "0x100", "equal"),
    "crash": ("488d4308", "operands", "details", "present"),
}


def faults_of(decoding):
    return {(fault["aspect"], fault["item"], fault["should"]) for fault in decoding["faults"]}


def scripted(replies):
    """Options for a decoder "mine" of protocol 2, which knows only these inputs."""
    Path("replies.json").write_text(json.dumps(replies))
    script = ("import json, sys\nknown = json.load(open('replies.json'))\nfor line in sys.stdin:\n"
              "    code = json.loads(line)['hex']\n"
              "    print(json.dumps({'length': len(code) // 2, **known[code]} if code in known\n"
              "                     else {'length': 0}), flush=True)")
    return ["--external", "mine=" + shlex.join([sys.executable, "-S", "-c", script]),
            "--decoder-option", "mine:protocol=2", "--blame", "mine"]


class Planted:
    """A Capstone whose fault is named at each command."""

    def __init__(self):
        self.setup = ["--arch", "x86_64", "--decoders", require("capstone", "gnu", "llvm", "zydis"),
                      "--blame", "capstone"]
        self.program = installation(capstone=PROGRAM.parent / "tests" / "planted-details")
        Path("inputs.txt").write_text("\n".join(INPUTS))

    def __call__(self, fault, command, *arguments, **options):
        setup = self.setup if command in ("check", "run", "recheck") else []
        if command == "run":
            setup = [*setup, "--strategy", "corpus", "--corpus", "inputs.txt", "--jobs", 1]
        return teasel(command, *setup, *arguments, program=self.program,
                      env={**os.environ, "PLANTED": fault}, **options)


@pytest.fixture
def planted():
    return Planted()


def test_without_the_option_nothing_speaks_of_details(planted):
    assert "details" not in planted("access", "check", "--json", *INPUTS).stdout
    assert "details" not in planted("access", "run", "--out", "run").stdout
    assert "details" not in json.dumps(summary("run")["decoders"])


@pytest.mark.parametrize("fault", PLANTED)
def test_a_planted_fault_is_named(planted, fault):
    code, *named = PLANTED[fault]
    [record] = json_lines(planted(fault, "check", "--details", "--execute", "--json", code,
                                  status=1).stdout)
    [own] = record["decodings"]
    assert own["verdict"] == "wrong-details" and tuple(named) in faults_of(own)
    assert own["cause"] == own["faults"][0]["cause"]


def test_planted_faults_fail_a_recheck_and_their_mends_pass(planted):
    planted("", "check", "--details", "--execute", *INPUTS)
    planted("", "run", "--details", "--out", "run")
    planted("", "export", "run", "--format", "answers", "--out", "sound")
    recheck = ["recheck", "--answers", "sound", "--json"]
    assert json.loads(planted("", *recheck, "--details").stdout)["changed"] == 0
    for fault in PLANTED.keys() - {"crash"}:
        result = json.loads(planted(fault, *recheck, "--details", status=1).stdout)
        change = result["worse"][0]["changes"][0]
        assert change["old"]["text"] == change["new"]["text"] and change["reason"]
        assert change["old"]["details"] != change["new"]["details"]
    planted("access", *recheck)
    assert "Add --details" in planted("access", *recheck, "--update", status=2).stderr
    planted("access", *recheck, "--details", "--update")
    assert json.loads(planted("", *recheck, "--details").stdout)["counts"]["fixed"] > 0


def test_a_recheck_of_details_needs_stored_ones(planted):
    planted("", "run", "--out", "run")
    planted("", "export", "run", "--format", "answers", "--out", "texts")
    assert "has no details" in planted("", "recheck", "--answers", "texts", "--details",
                                       status=2).stderr


def test_a_baseline_knows_each_cause_of_an_answer(planted):
    options = ["--details", "--execute"]
    planted("access", "run", *options, "--out", "old")
    Path("known.txt").write_text(export("old", "baseline"))
    gate = ["run", "--baseline", "known.txt", "--out"]
    planted("access", *gate, "same", *options)
    planted("access", "check", "--baseline", "known.txt", *options, *INPUTS)
    assert "return" in planted("groups", *gate, "other", *options, status=1).stdout
    assert "only under --details" in planted("access", *gate, "plain").stdout


def test_shards_merge_to_the_causes_of_one_run(planted):
    options = ["--details", "--execute", "--out"]
    planted("access", "run", *options, "whole")
    for shard in 0, 1:
        planted("access", "run", *options, f"part{shard}", "--shard", f"{shard}/2")
    teasel("merge", "--out", "merged", "part0", "part1")
    whole, merged = ([(c["id"], c["title"], c["count"]) for c in json_lines(export(run, "causes"))]
                     for run in ("whole", "merged"))
    assert whole == merged and len(whole) > 1


def test_a_report_shows_the_claim_the_proof_and_a_command(planted):
    planted("access", "run", "--details", "--execute", "--out", "run")
    assert summary("run")["execution"] == "this processor"
    cause = next(c for c in json_lines(export("run", "causes"))
                 if c["title"].startswith("marks a read of a register operand as a write"))
    assert cause["class"] == "bug" and cause["count"] == 3
    assert len(json_lines(export("run", "findings", "--cause", cause["id"]))) == 3
    assert cause["witness"] == "0118"
    for report in export("run", "markdown", "--cause", cause["id"]), \
            teasel("show", "run", cause["id"]).stdout:
        report = " ".join(report.split())
        assert "with ebx changed, rflags changes" in report and "ebx in its reads" in report
        assert "decoder reads writes memory capstone rax" in report
        assert "cstool -d x64att 0118" in report
    shown = subprocess.run([tool("cstool"), "-d", "x64att", "0118"], capture_output=True, text=True)
    assert "Registers read: " in shown.stdout
    assert "cannot assert" in refusal("export", "run", "--format", "llvm-lit",
                                      "--cause", cause["id"])


@pytest.mark.parametrize("fault, asserted", [
    ("access", '"regs_read": ["rax", "ebx"]'),
    ("groups", '"mode64", "call"]'),
    ("size", '"mem_base": "rsi", "mem_disp": 0, "access": "CS_AC_READ", "size": 4}'),
    ("target", "skip: true"),
])
def test_cstest_asserts_the_right_details(planted, fault, asserted):
    planted(fault, "run", "--details", "--execute", "--out", "run")
    cases = export("run", "cstest")
    assert asserted in cases and "CS_OPT_DETAIL" in cases


def test_a_command_gives_details_by_protocol_2():
    call = {"text": "call 0x100", "reads": ["%RSP"], "writes": ["rsp"], "flow": ["call"],
            "memory": [{"access": "w", "size": 8}], "target": "0x100"}
    replies = {"e8fb000000": call,
               "01d8": {"text": "add %ebx,%eax"},
               "01ca": {"text": "add %ecx,%edx", "writes": []},
               "8b0e": {"text": "mov (%rsi),%ecx", "reads": 7, "flow": ["</b>\"leap"],
                        "memory": [{"access": "x"}, {"access": "r", "size": -4}], "target": 1}}
    right, silent, empty, wild = (record["mine"] for record in check(
        "x86_64", replies, "--details", "--execute", "--decoders", require("gnu"),
        *scripted(replies)))
    assert right["details"] == {**{k: v for k, v in call.items() if k != "text"}, "reads": ["rsp"]}
    assert (right["verdict"], silent["verdict"], silent["details"]) == ("correct", "correct", {})
    assert faults_of(empty) == {("writes", "edx", "present"), ("writes", "rflags", "present")}
    assert {fault["aspect"] for fault in wild["faults"]} == {
        "reads", "flow", "operands", "memory-size", "target"}


def test_an_emulator_proves_an_omission_and_is_named():
    tool("qemu-aarch64")
    replies = {"2000028b": {"text": "add x0, x1, x2", "reads": ["x2"], "writes": ["x0"]}}
    [record] = check("aarch64", replies, "--details", "--execute", "--decoders", require("gnu"),
                     *scripted(replies))
    [fault] = record["mine"]["faults"]
    assert "on qemu-aarch64 " in fault["reason"]
    assert "with x1 changed, x0 changes" in fault["reason"]


def test_an_emulator_backs_a_rejection_but_never_convicts_alone():
    tool("qemu-ppc64")
    # With a reserved bit set, which QEMU 7 and 10 both refuse here.
    options = scripted({"7c600027": {"text": "mfcr r3"}})

    def judged(other, *more):
        return check("ppc64", ["7c600027"], "--decoders", other, *options, *more)[0]["mine"]

    assert judged(require("gnu"))["verdict"] == "disputed"
    assert judged("gnu", "--execute")["verdict"] == "accepts-invalid"
    assert judged("gnu", "--execute")["reason"].startswith("qemu-ppc64 ")
    assert judged("mine", "--execute") == judged("mine")


@bulky
@pytest.mark.parametrize("arch, decoder, libc", [
    ("x86_64", "zydis", "/lib/x86_64-linux-gnu/libc.so.6"),
    ("aarch64", "llvm", "/usr/aarch64-linux-gnu/lib/libc.so.6")])
def test_sound_decoders_are_seldom_blamed_on_libc(arch, decoder, libc):
    if not Path(libc).exists():
        pytest.skip(f"{libc} is not installed")
    tool("qemu-aarch64")
    teasel("run", "--arch", arch, "--details", "--execute", "--blame", require(decoder),
           "--strategy", "corpus", "--corpus", libc, "--max-inputs", 4000, "--out", "run")
    [counts] = (entry["verdicts"] for entry in summary("run")["decoders"] if "verdicts" in entry)
    assert counts["correct"] > 3900 and counts["wrong-details"] <= 8


def test_what_execution_lacks_is_said():
    assert "no [execute] section" in refusal("check", "--arch", "s390x", "--execute", "b9080012")
    assert "Install Debian's qemu-user" in refusal("check", "--arch", "aarch64", "--execute",
                                                   "2000028b", env={**os.environ, "PATH": "/none"})
    assert "libseccomp-dev" in refusal("check", "--arch", "x86_64", "--execute", "90",
                                       program=installation(sandbox=None))
    Path("broken.ini").write_text("include = aarch64.ini\n[execute]\nemulator = false\n")
    assert "sandbox for --execute cannot start" in refusal("check", "--arch", "broken.ini",
                                                           "--execute", "2000028b")


@pytest.mark.parametrize("lines, message", [
    ("[aliases]\nw0 = y0", "'y0' is no unit"),
    ("[aliases]\na b = x{0-2}", "2 names cannot share 3"),
    ("[convention x]\ntext = x\nignores = reeds\nwhy = x", "'reeds' is no aspect"),
    ("[frame flags]\nbits = f0", "bits needs 8 bytes"),
    ("[execute]\ncode = high", "code is a number"),
])
def test_a_mistake_in_the_data_is_named(lines, message):
    Path("mine.ini").write_text(f"include = aarch64.ini\n{lines}\n")
    said = refusal("check", "--arch", "mine.ini", "--details", "--execute", "2000028b")
    assert message in said and "mine.ini:" in said


@pytest.mark.parametrize("arch, hex_bytes", [
    ("x86_64", "0f00c0"),  # sldt, for which the kernel may stand in
    ("thumb", "0008"),  # Capstone tells of these flags apart from its registers
    ("ppc64", "fc0007c4"),  # LLVM has one name for a pair of registers
    ("aarch64", "57421bd5"),  # msr svcr, which an older decoder shows by its numbers
])
def test_what_is_no_fault_of_the_decoder(arch, hex_bytes):
    [decodings] = check(arch, [hex_bytes], "--decoders", require("capstone", "gnu", "llvm"),
                        "--details", "--execute")
    assert [fault for one in decodings.values() for fault in one["faults"]
            if fault["aspect"] in ("flow", "writes")] == []
