"""teasel learn, a decoder's own dialect, and check --explain."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

import toy
from conftest import (BLAMES, PROGRAM, ROOT, assembler, bulky, check, export, json_lines, refusal,
                      require, teasel)

MULLI, SUBFIC, ADDIC, NEGATIVE = "1c640005", "20640005", "30640001", "1c64ff80"


@pytest.fixture(autouse=True)
def needs_powerpc():
    require("gnu", "llvm")
    assembler("ppc64", "GNU as")


def learn(*faults):
    return teasel("learn", "--out", "toy.ini", *toy.options("foreign", *faults)).stdout


def with_dialect(*faults):
    return [*toy.options("foreign", *faults, witnesses="gnu,llvm"),
            "--decoder-option", "toy:dialect=toy.ini"]


def verdicts(inputs, *faults):
    return [record["toy"]["verdict"]
            for record in check("ppc64", inputs, *with_dialect(*faults)[2:])]


def entries():
    return re.findall(r"^\d+ = (.*?)(?:  +; .*)?$", Path("toy.ini").read_text(), re.M)


def test_a_foreign_spelling_is_learnt_whole_and_always_alike():
    assert re.search(r"100.0% of [\d,]+ answers now agree .* about 0% did before.\n$", learn())
    first = Path("toy.ini").read_text()
    assert "order = reversed" in first and "comments = none" in first and len(entries()) < 9
    assert re.search(r"\[entries in doubt\]\n\d+ = \^`.*` +; [\d,]+: (MULIMM|ADDC.I) #", first)
    assert set(verdicts([MULLI, SUBFIC, ADDIC, NEGATIVE, "14000000"])) == {"correct"}
    [shown, invalid] = check("ppc64", [NEGATIVE, "14000000"], *with_dialect()[2:])
    assert shown["toy"]["text"] == "MULIMM #-080h, GPR4, GPR3" and invalid["toy"]["text"] is None
    learn()
    assert Path("toy.ini").read_text() == first


@bulky
def test_bugs_are_not_learnt_away():
    faults = ["swapped", "unsigned", "rejects", "accepts"]
    assert "stays a finding" in learn(*faults)
    assert verdicts([MULLI, ADDIC, SUBFIC, NEGATIVE, "30650001", "14640005"], *faults) == [
        "correct", "correct", "wrong-text", "wrong-text", "rejects-valid", "accepts-invalid"]


@bulky
def test_edits_outlast_learning_again():
    learn()
    text = Path("toy.ini").read_text()
    text, deleted = re.subn(r"(?m)^\d+ = \^`mulimm`.*\n", "", text)
    text, changed = re.subn(r"`gp\w+` => `\w+`", "`gprN` => `N`", text)
    own = "# Mine.\n[rule never]\nmatch = ^never$\nwith = nop\ntest = never => nop\n"
    Path("toy.ini").write_bytes((text + own).replace("\n", "\r\n").encode("utf-16"))
    assert deleted == changed == 1
    for _ in range(2):
        learn()
        assert Path("toy.ini").read_text().count(own) == 1
        assert [entry for entry in entries() if "`gp" in entry] == ["`gprN` => `N`"]
        assert verdicts([MULLI, SUBFIC]) == ["disputed", "correct"]


@bulky
@pytest.mark.parametrize("arch, spelling", [
    ("aarch64", "upper,reversed,hex-suffix,brackets,registers")])
def test_a_respelt_library_keeps_its_planted_faults(arch, spelling):
    output = subprocess.run(
        [sys.executable, ROOT / "bench/planted.py", "--teasel", PROGRAM, "--arch", arch,
         "--spelling", spelling, "--max-inputs", "6000", "--decoders", "gnu,llvm"],
        capture_output=True, text=True, check=True).stdout
    met, found = re.search(rf"\| {arch} \| (\d+) of .*?\| (\d+) of", output).groups()
    assert int(found) >= 0.85 * int(met) > 4
    assert not re.search(r"^\| [0-9a-f]{12} \|", output.split("false cause")[1], re.M)


INTEL = f"intel={sys.executable} -S intel.py"


def write_intel_decoder():
    """It knows the one-byte exchanges and pushes, and mov between registers."""
    Path("intel.py").write_text("""
import sys
NAMES = "eax ecx edx ebx esp ebp esi edi".split()
for line in sys.stdin:
    code = bytes.fromhex(line) + bytes(1)
    if code[0] in range(0x40, 0x60):
        name = ["inc", "dec", "push", "pop"][code[0] // 8 - 8]
        print(f"1\\t{name} {NAMES[code[0] & 7]}", flush=True)
    elif code[0] == 0x89 and code[1] >= 0xc0:
        print(f"2\\tmov {NAMES[code[1] & 7]}, {NAMES[code[1] >> 3 & 7]}", flush=True)
    else:
        print("invalid", flush=True)
""")
    return ["--arch", "x86_32", "--decoders", "gnu", "--external", INTEL, "--blame", "intel"]


@bulky
def test_intel_syntax_is_told_from_att_and_needs_no_option():
    setup = write_intel_decoder()
    advice = teasel("run", *setup, "--max-inputs", 10).stderr
    assert "Try --syntax intel" in advice and "teasel learn --arch x86_32" in advice
    assert "warning" not in teasel("run", *setup, "--max-inputs", 10, "--syntax", "intel").stderr
    assert "for intel syntax" in teasel("learn", *setup, "--out", "intel.ini").stdout
    setup += ["--decoder-option", "intel:dialect=intel.ini"]
    teasel("check", *setup, "89d8")
    assert "intel.ini:7: this dialect is for --syntax intel" in refusal(
        "check", *setup, "--syntax", "att", "89d8")


def test_a_run_names_the_command_that_learns():
    result = teasel("run", "--max-inputs", 10, *toy.options("foreign"))
    assert re.search(r"do not assemble.*Learn its spelling:\n  \S+ learn --arch ppc64 .*"
                     r"--blame toy --out toy.ini\n", result.stderr)
    assert "warning" not in teasel("run", "--max-inputs", 10, *toy.options()).stderr


HAND_WRITTEN = """[dialect]
comments = none
order = reversed
[rule name]
match = ^mulimm
with = mulli
test = mulimm 1 => mulli 1
[entries]
2 = `gprN` => `rN`
1 = `#HEXh` => `0xHEX`
"""


def test_explain_shows_each_step_and_the_assemblers_word():
    Path("toy.ini").write_text(HAND_WRITTEN)
    shown = teasel("check", *with_dialect(), "--explain", MULLI, ADDIC, status=1).stdout
    assert re.search(r"toy.ini:5: \[rule name\]\n +mulli gpr3,gpr4,#05h\n"
                     r".*toy.ini:10: `#HEXh` => `0xHEX`\n +mulli gpr3,gpr4,5\n"
                     r".*toy.ini:9: .*\n.*\n"
                     r" +GNU as gets: mulli r3,r4,5\n +and gives 1c640005",
                     shown)
    assert re.search(r"GNU as gets: addc.i r3,r4,1\n +and refuses it: unrecognized", shown)
    record = json.loads(teasel("check", *with_dialect(), "--explain", "--json", MULLI).stdout)
    explanation = record["decodings"][0]["explanation"]
    assert explanation["steps"][-1]["text"] == explanation["assemblies"][0]["sent"]


def test_a_dialect_is_for_its_decoder_alone_and_a_change_of_it_stops_a_resume():
    Path("toy.ini").write_text("[entries]\n1 = `mulli` => `addi`\n")
    options = [*toy.options(blame="toy,gnu"), "--decoder-option", "toy:dialect=toy.ini"]
    [record] = check("ppc64", [MULLI], *options[2:])
    assert record["toy"]["verdict"] in BLAMES and record["gnu"]["verdict"] == "correct"
    teasel("run", "--out", "run", "--strategy", "random", "--time", 0.2, *options)
    Path("toy.ini").write_text("")
    assert "the dialect of toy" in refusal("run", "--resume", "--out", "run")


@pytest.mark.parametrize("text, message", [
    ("[entries]\n1 = r => x\n", "toy.ini:2: an entry reads"),
    ("[entries]\nfirst = `r` => `x`\n", "toy.ini:2: an entry starts with the number"),
    ("[entries]\n1 = `r` => `xN`\n", "toy.ini:2: the slot N is not on the left"),
    ("[entries]\n1 = `R0` => `x0`\n", "toy.ini:2: 'R0' starts with no slot"),
    ("[entries]\n1 = `N` => `N` from=here\n", "toy.ini:2: 'from=here' is neither"),
    ("[dialect]\norder = backwards\n", "toy.ini:2: order is"),
    ("[rule a]\nmatch = a\nwith = b\ntest = a => c\n", "toy.ini:4: the rule 'a' gives 'b'"),
])
def test_a_bad_file_is_refused_by_its_line_and_left_as_it_is(text, message):
    Path("toy.ini").write_text(text)
    assert message in refusal("check", *with_dialect(), MULLI)
    assert message in refusal("learn", "--out", "toy.ini", *toy.options())
    assert Path("toy.ini").read_text() == text


@pytest.mark.parametrize("options, message", [
    (toy.options(blame="toy,gnu"), "for one decoder"),
    (toy.options(witnesses="toy"), "from other decoders' answers"),
    (toy.options("silent"), "decodes almost nothing"),
])
def test_learning_that_cannot_work_is_refused(options, message):
    assert message in refusal("learn", "--out", "toy.ini", *options)
    assert not Path("toy.ini").exists()


def test_add_keeps_a_dialect_a_syntax_and_a_version():
    Path("mine.ini").write_text("[entries]\n1 = ^`add` => `sub`\n")
    start = ["add", "mine", "--adapter", "gnu", "--prefix", "/usr"]
    assert "no architecture has the syntax 'masm'" in refusal(*start, "--syntax", "masm")
    assert "absent.ini" in refusal(*start, "--dialect", "absent.ini")
    assert "version 7 beta" in teasel(*start, "--arch", "x86_64", "--dialect", "mine.ini",
                                      "--syntax", "intel", "--version", "7 beta").stdout
    [record] = check("x86_64", ["01d8"], "--decoders", "mine,llvm")
    assert (record["mine"]["text"], record["mine"]["verdict"]) == ("add eax,ebx", "wrong-text")
    [record] = check("x86_64", ["01d8"], "--decoders", "mine,llvm",
                     "--decoder-option", "mine:dialect=")
    assert record["mine"]["verdict"] == "correct"


def causes_with(fault):
    Path("inputs.txt").write_text("\n".join(f"{0x1c000000 + 16411 * n:08x}" for n in range(3000)))
    result = teasel("run", "--out", "run", "--strategy", "corpus", "--corpus", "inputs.txt",
                    *toy.options(fault))
    return result.stderr, json_lines(export("run", "causes"))


def test_junk_after_scattered_texts_is_one_cause():
    _, [cause] = causes_with("junk")
    assert "garbles its text" in cause["title"] and cause["count"] > 50


def test_answers_that_change_are_named_and_the_report_shows_a_wrong_one():
    warnings, [cause] = causes_with("noise")
    assert "toy is not deterministic" in warnings and "is not deterministic" in cause["title"]
    report = export("run", "markdown")
    seen, expected = (re.search(rf"{side}\W+(mulli.*)", report)[1] for side in ("Seen", "Expected"))
    assert seen != expected
