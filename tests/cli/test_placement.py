"""--address and --after, with decoders that take them and decoders that do not."""

import json
import subprocess
from pathlib import Path

import pytest

import branches
from branches import ADD, CALL, IT_EQ
from conftest import (ROOT, assembler, check, export, json_lines, refusal, require, summary, teasel,
                      tool)

AT = ["--address", "0x401000"]


def records(arch, *arguments, status=0, **options):
    result = teasel("check", "--arch", arch, "--json", *arguments, status=status, **options)
    return json_lines(result.stdout)


def program():
    """An object file that has one call twice."""
    subprocess.run([assembler("x86_64", "GNU as"), "--64", "-o", "program.o"], check=True,
                   text=True, input="start: .byte 0xe8,0xfb,0,0,0, 0xe8,0xfb,0,0,0\n ret\n")
    return "program.o"


@pytest.mark.parametrize("arch, code, address, target", [
    ("x86_64", CALL, "0x401000", "0x401100"),
    ("x86_64", CALL, "4096", "0x1100"),
    ("x86_64", CALL, "0xFFFFFFFF80000000", "0xffffffff80000100"),
    ("x86_32", CALL, "0xfffffff0", "0xf0"),
    ("aarch64", "04000014", "0x7f0000401000", "0x7f0000401010"),
    ("ppc64", "48000010", "0x10000000", "0x10000010"),
    ("thumb", "00e0", "0x8002", "0x8006"),
])
def test_sound_decoders_are_right_at_an_address(arch, code, address, target):
    record, = records(arch, "--decoders", require("gnu", "capstone", "llvm"), "--address", address,
                      code)
    assert record["at"] == hex(int(address, 0)) and "address" not in record
    assert record["decodings"][0]["text"].endswith(target)
    assert [decoding["verdict"] for decoding in record["decodings"]] == ["correct"] * 3


def test_a_record_has_at_and_after_only_when_they_were_used():
    options = ["--decoders", require("gnu", "llvm"), ADD]
    assert not {"at", "after"} & set(*records("thumb", *options))
    assert records("thumb", "--address", "0", *options)[0]["at"] == "0x0"
    record, = records("thumb", "--after", IT_EQ, *options)
    assert record["after"] == IT_EQ and "at" not in record
    assert {decoding["text"] for decoding in record["decodings"]} == {"addeq r0, r1, r2"}
    table = teasel("check", "--arch", "thumb", "--after", IT_EQ, *AT, *options).stdout
    assert table.startswith(f"{ADD}  after {IT_EQ}  at 0x401000\n")


@pytest.mark.parametrize("arch, code, placement, fault", [
    ("x86_64", CALL, AT, "no-address"),
    ("thumb", ADD, ["--after", IT_EQ], "condition"),
])
def test_a_fault_shows_only_where_it_is_placed(arch, code, placement, fault):
    def verdict(*options):
        answers, = check(arch, [code], "--decoders", require("gnu", "llvm"), *options)
        return answers["toy"]["verdict"]

    assert verdict(*branches.options(fault), *placement) == "wrong-text"
    assert verdict(*branches.options(fault)) == "correct"
    assert verdict(*branches.options(), *placement) == "correct"


def test_a_request_of_protocol_2_has_the_address_and_the_context(monkeypatch):
    monkeypatch.setenv("REQUESTS", "requests.txt")
    check("thumb", [ADD], "--decoders", require("gnu"), *branches.options(), *AT, "--after", IT_EQ)
    requests = json_lines(Path("requests.txt").read_text())
    assert {"hex": ADD, "address": "0x401000", "after": IT_EQ} in requests
    assert {"hex": ADD, "address": "0x0"} in requests


@pytest.mark.parametrize("faults", [(), ("misnamed",)])
def test_protocol_1_is_judged_on_the_plain_bytes(faults, monkeypatch):
    monkeypatch.setenv("REQUESTS", "requests.txt")
    options = ["--decoders", require("gnu", "llvm"), *branches.options(*faults, protocol=1)]
    plain, = check("x86_64", [CALL], *options)
    result = teasel("check", "--arch", "x86_64", "--json", *options, *AT, CALL, CALL,
                    status=len(faults))
    assert result.stderr.count("toy cannot be told an address") == 1
    for record in json_lines(result.stdout):
        assert record["decodings"][-1] == {**plain["toy"], "unplaced": True}
        assert record["decodings"][0]["text"] == "call 0x401100"
    assert all(bytes.fromhex(line) for line in Path("requests.txt").read_text().splitlines())


def test_a_three_function_adapter_is_judged_on_the_plain_bytes():
    teasel("add", "tiny", "--adapter", ROOT / "examples/adapter.c")
    options = ["--decoders", require("gnu") + ",tiny"]
    plain = check("x86_64", ["0f05", CALL], *options)
    placed = check("x86_64", ["0f05", CALL], *options, *AT)
    assert [a["tiny"] for a in placed] == [{**a["tiny"], "unplaced": True} for a in plain]
    result = teasel("check", "--arch", "x86_64", *options, *AT, "0f05")
    assert "syscall  (at 0, alone)" in result.stdout and "teasel_decode_at" in result.stderr


def test_no_input_gets_past_a_wrapper_of_a_shipped_adapter():
    require("capstone")
    Path("wrapper.c").write_text(f"""
        #define teasel_decode capstone_decode
        #include "{ROOT / 'adapters/capstone.c'}"
        #undef teasel_decode
        size_t teasel_decode(const uint8_t *bytes, size_t size, char *text, size_t capacity) {{
            size_t length = capstone_decode(bytes, size, text, capacity);
            return bytes[0] == 0xe8 ? 0 : length;
        }}""")
    teasel("add", "wrapper", "--adapter", "capstone", "--source", "wrapper.c", "--prefix", "/usr",
           "--arch", "x86_64")
    answers, = check("x86_64", [CALL], "--decoders", "wrapper,capstone", *AT)
    assert answers["wrapper"]["text"] is None and answers["wrapper"]["unplaced"]


def test_abilities_need_their_entry_point():
    Path("half.c").write_text((ROOT / "examples/adapter.c").read_text() +
                              "unsigned teasel_abilities(void) { return TEASEL_TAKES_ADDRESS; }")
    assert "no teasel_decode_at" in teasel("add", "half", "--adapter", "half.c", status=2).stderr


def test_a_programs_instructions_are_decoded_where_they_lie():
    options = ["--decoders", require("gnu", "capstone")]
    listing = subprocess.check_output([tool("objdump"), "-d", program()], text=True)
    for source in program(), "-":
        found = records("x86_64", *options, "--address", "own", "--file", source, input=listing)
        assert [(r["at"], r["address"], r["decodings"][0]["text"]) for r in found] == [
            ("0x0", "0x0", "call 0x100"), ("0x5", "0x5", "call 0x105"), ("0xa", "0xa", "ret")]
    assert len(records("x86_64", *options, "--file", program())) == 2
    moved = records("x86_64", *options, *AT, "--file", program())[-1]
    assert (moved["at"], moved["address"]) == ("0x401000", "0xa")


def run_program(out, *options):
    teasel("run", "--arch", "x86_64", "--decoders", require("gnu", "llvm"), "--strategy", "corpus",
           "--corpus", program(), "--address", "own", "--jobs", 1, "--out", out, *options)
    return json_lines(export(out, "findings"))


def test_a_corpus_run_keeps_each_findings_address():
    findings = run_program("run", *branches.options("no-address"))
    wrong, = (r for r in findings if r["decodings"][-1]["verdict"] == "wrong-text")
    assert (wrong["hex"], wrong["at"], wrong["address"], wrong["offset"]) == (CALL, "0x5", "0x5", 5)
    assert export("run", "inputs").split() == ["c3", CALL, CALL]
    assert summary("run")["address"] == "own"


def test_placed_shards_merge_into_the_whole_run():
    options = [*branches.options("no-address"),
               *branches.options("misnamed", protocol=1, name="old")]
    whole = run_program("whole", *options)
    for index in 0, 1:
        run_program(f"shard-{index}", *options, "--shard", f"{index}/2")
    teasel("merge", "--out", "merged", "shard-0", "shard-1")
    assert json_lines(export("merged", "findings")) == whole
    assert export("merged", "causes") == export("whole", "causes")
    assert whole[1]["decodings"][-1]["unplaced"]


@pytest.mark.parametrize("arch, arguments, message", [
    ("x86_32", ["--address", "0x100000000", "90"], "past the 32 bits"),
    ("x86_32", ["--address", "own", "100000000:  90  nop"], "past the 32 bits"),
    ("x86_64", ["--address", "0x10000000000000000", "90"], "up to 64 bits"),
    ("x86_64", ["--address", "-1", "90"], "such as 0x401000"),
    ("x86_64", ["--address", "main", "90"], "such as 0x401000"),
    ("x86_64", ["--address", "0x", "90"], "such as 0x401000"),
    ("x86_64", ["--address", "own", "90"], "gives none for 90"),
    ("aarch64", ["--address", "0x1002", "1f2003d5"], "a multiple of 4"),
    ("x86_64", ["--after", "90", "90"], "Leave out --after"),
    ("thumb", ["--after", "it eq", ADD], "--after: "),
    ("thumb", ["--after", " ", ADD], "--after"),
    ("thumb", ["--after", IT_EQ + "08", ADD], "holds 08, which no decoder accepts"),
])
def test_a_bad_placement_is_refused(arch, arguments, message):
    assert message in refusal("check", "--arch", arch, "--decoders", require("gnu"), *arguments)


def test_only_the_corpus_strategy_takes_an_address():
    assert "--strategy corpus" in refusal("run", "--arch", "x86_64", *AT)


@pytest.mark.parametrize("reply, message", [
    ("1\tnop", "one JSON object a line"),
    (json.dumps({"text": "nop"}), '"length"'),
    (json.dumps({"length": 1}), '"text"'),
])
def test_a_bad_reply_of_protocol_2_is_one_clear_error(reply, message):
    assert message in refusal("check", "--arch", "x86_64", "--decoders", require("gnu"), "90",
                              "--external", f"bad=while read line; do echo '{reply}'; done",
                              "--decoder-option", "bad:protocol=2")
