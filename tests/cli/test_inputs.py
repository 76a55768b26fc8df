"""ELF files, and the listings of the real tools. test_hex_list.c has each line's forms."""

import random
from pathlib import Path

import pytest
from conftest import bulky, assembler, export, json_lines, refusal, require, summary, teasel
from programs import PROGRAMS, assemble, function, hex_of, output_of, places, records


@pytest.mark.parametrize("arch", PROGRAMS)
def test_an_object_and_its_listing_give_the_same_instructions_and_places(arch):
    triple, _, _, expected = PROGRAMS[arch]
    from_elf = places(arch, assemble(arch))
    assert " ".join(place[0] for place in from_elf) == expected
    assert from_elf[1][1:] == ("f", len(from_elf[0][0]) // 2, len(from_elf[0][0]) // 2)
    Path("listing").write_text(output_of(f"{triple}-objdump", "-dr", "a.o"))
    assert places(arch, "listing") == from_elf


@pytest.mark.parametrize("arch, triple, mode", [
    ("x86_64", "x86_64", "x64"), ("aarch64", "aarch64", "arm64"),
    ("ppc64", "powerpc64", "ppc64be")])
@pytest.mark.parametrize("source", ["llvm-mc", "llvm-objdump", "cstool", "cstool -d"])
def test_other_tools_listings(arch, triple, mode, source):
    _, _, body, expected = PROGRAMS[arch]
    llvm_mc = assembler(arch, "llvm-mc")
    if source == "llvm-mc":
        listing = output_of(llvm_mc, f"-triple={triple}", "-show-encoding", input=f"f: {body}")
    elif source == "llvm-objdump":
        listing = output_of(llvm_mc.replace("llvm-mc", source), "-d", assemble(arch))
        expected = expected.replace("f0ff00", "f0 ff00")  # it lists a lock on its own line
    else:
        listing = output_of(*source.split(), mode, expected)
    assert hex_of(arch, "--file", "-", input=listing) == expected
    assert hex_of(arch, listing.expandtabs()) == expected


def test_pasted_arguments_give_the_clean_result():
    forms = ["66 3E 97", "0x66,0x3e,0x97", r"\x66\x3e\x97", "[0x66, 0x3e, 0x97]", "663e97\r",
             "66\u00a03e\u00a097", "   0:\t66 3e 97   \tds xchg %ax,%di"]
    clean, = records("x86_64", "663e97")
    assert [(record["hex"], record["decodings"]) for record in records("x86_64", *forms)] == [
        ("663e97", clean["decodings"])] * len(forms)


def test_unquoted_bytes_get_a_hint():
    assert "quotes" in teasel("check", "--arch", "x86_64", "90", "c3").stderr


def test_an_ambiguous_word_needs_its_order():
    assert "--hex-order" in refusal("check", "--arch", "aarch64", "0x6e0844e0")
    assert hex_of("aarch64", "--hex-order", "word", "0x6e0844e0") == "e044086e"
    assert hex_of("aarch64", "--hex-order", "memory", "0x6e0844e0") == "6e0844e0"


@pytest.mark.parametrize("encoding, line_end", [
    ("utf-8", "\r\n"), ("utf-8", "\r"), ("utf-8-sig", "\n"), ("utf-16", "\r\n"),
    ("utf-16-le", "\n"), ("utf-16-be", "\n"), ("latin-1", "\r\n")])
def test_a_list_saved_another_way(encoding, line_end):
    lines = ["# d\u00e9codage", "", "66 3E 97 ", "0x90"]
    Path("list").write_bytes(line_end.join(lines).encode(encoding))
    assert hex_of("x86_64", "--file", "list") == "663e97 90"
    Path("list").write_bytes(line_end.join([*lines, "9z"]).encode(encoding))
    assert "list:5: '9z'" in refusal("run", "--arch", "x86_64", "--corpus", "list")


@pytest.mark.parametrize("options, strip", [
    (["-e", "f"], False), (["-shared"], False), (["-shared", "-s"], False), (["-e", "f"], True)])
def test_linked_files_give_real_addresses(options, strip):
    assemble("x86_64", function("f", "nop; ret") + "int3\n" + function("g", "hlt"))
    output_of("x86_64-linux-gnu-ld", *options, *["-s"] * strip, "-Ttext=0x500000", "a.o")
    names = [(".text", n) for n in range(4)] if strip else [
        ("f", 0), ("f", 1), (".text", 2), ("g", 0)]
    assert places("x86_64", "a.out") == [
        (code, *name, 0x500000 + index)
        for index, (code, name) in enumerate(zip(["90", "c3", "cc", "f4"], names))]


def test_symbols_are_found_past_65280_sections():
    empty = "".join(f'.section .s{number},"ax"\n' for number in range(65300))
    source = function("f", "nop") + empty + function("g", "ret") + ".type t,@object; t: hlt\n"
    assert places("x86_64", assemble("x86_64", source)) == [("90", "f", 0, 0), ("c3", "g", 0, 0)]


def test_a_symbol_is_followed_through_its_descriptor():
    assemble("ppc64", '.section .opd,"aw"\n.globl f\n.type f,@function\n'
                      "f: .quad .Lcode,0,0\n.text\nnop\n.Lcode: blr\n.size f,4\n")
    output_of("powerpc64-linux-gnu-ld", "-e", "f", "-Ttext=0x500000", "a.o")
    assert places("ppc64", "a.out")[1] == ("4e800020", "f", 0, 0x500004)


@pytest.mark.parametrize("arch, source, options, expected", [
    ("aarch64", "nop; .word 0x8b020020; ret", [], "1f2003d5 c0035fd6"),
    ("aarch64", "nop; .word 0x8b020020; ret", ["-EB"], "1f2003d5 c0035fd6"),
    ("aarch64", "nop; .word 0x8b020020; ret", ["-mabi=ilp32"], "1f2003d5 c0035fd6"),
    ("riscv64", "nop; .word 0x00c58533; ret", [], "0100 8280"),
    ("x86_64", "nop; .type t,@object; t: .byte 0xb8,0xf4; .size t,2; ret", [], "90 c3"),
    ("x86_64", 'nop; .data; hlt; .section .more,"ax"; ret; nop', [], "90 c3"),
    ("x86_64", "nop; .byte 0xb8; f: ret", [], "90 b8 c3"),
])
def test_only_code_is_read(arch, source, options, expected):
    assert hex_of(arch, "--file", assemble(arch, source + "\n", *options)) == expected


@pytest.mark.parametrize("strip", [False, True])
def test_arm_and_thumb_each_take_their_own_functions(strip):
    assemble("arm", function("a", "bx lr") + ".thumb\n" + function("t", "adds r0,r1,r2; bx lr")
             .replace("adds", ".syntax unified; adds"))
    output_of("arm-linux-gnueabihf-ld", "-shared", *["-s"] * strip, "a.o")
    assert [place[:3] for place in places("arm", "a.out")] == [("1eff2fe1", "a", 0)]
    assert [place[:3] for place in places("thumb", "a.out")] == [("8818", "t", 0), ("7047", "t", 2)]


def test_boundaries_hold_over_a_long_stretch():
    """A guessed start inside one of these immediates reads on out of step."""
    expected = [f"b8b8b8{n:04x}" for n in range(700)]
    source = "".join(f".byte {','.join(map(str, bytes.fromhex(code)))}\n" for code in expected)
    assert hex_of("x86_64", "--file", assemble("x86_64", source)).split() == expected


@pytest.mark.parametrize("arch", PROGRAMS)
def test_another_architectures_file_names_the_right_one(arch):
    wrong = {"ppc64le": "ppc64", "x86_32": "x86_64", "arm": "thumb", "thumb": "arm"}
    message = refusal("run", "--arch", wrong.get(arch, "ppc64le"), "--corpus", assemble(arch))
    assert f"--arch {arch}" in message


def test_files_without_readable_code_are_refused():
    command = ["check", "--arch", "x86_64", "--file"]
    output_of("sh4-linux-gnu-as", "-o", "sh.o", input="nop\n")
    assert "machine 42" in refusal(*command, "sh.o")
    assert "no section with x86_64 code" in refusal(*command, assemble("x86_64", ".data\n"))
    output_of("x86_64-linux-gnu-ar", "rc", "a.a", assemble("x86_64"))
    assert "archive" in refusal(*command, "a.a")
    whole = Path("a.o").read_bytes()
    for size in (4, 40, 100, len(whole) - 1):
        Path("cut.o").write_bytes(whole[:size])
        assert "truncated" in refusal(*command, "cut.o")


def test_a_corrupt_file_is_read_or_refused():
    whole = Path(assemble("x86_64")).read_bytes()
    chance = random.Random(1)
    for _ in range(25):
        data = bytearray(whole)
        for _ in range(12):
            data[chance.randrange(16, len(data))] = chance.choice([0, 1, 0x1b, 0x80, 0xff])
        Path("bad.o").write_bytes(data)
        result = teasel("check", "--arch", "x86_64", "--decoders", require("gnu"), "--json",
                        "--file", "bad.o", status=(0, 1, 2))
        assert "bad.o" in result.stderr if result.returncode == 2 else json_lines(result.stdout)


def test_a_runs_findings_have_their_symbol_and_address():
    source = function("f", "nop") + function("g", "nop; .long 0xa4000000; .long 0xa4000000")
    teasel("run", "--arch", "ppc64", "--decoders", require("llvm", "gnu"), "--out", "out",
           "--strategy", "corpus", "--corpus", assemble("ppc64", source))
    assert export("out", "inputs").split() == ["60000000", "a4000000"]
    finding, = json_lines(export("out", "findings"))
    assert [finding[key] for key in ("hex", "symbol", "offset", "address")] == [
        "a4000000", "g", 4, "0x8"]
    assert summary("out")["complete"]


def test_a_corpus_is_judged_whole_or_up_to_a_limit():
    words = [f"3860{value:04x}" for value in range(9000)] + ["00000001"]
    Path("list").write_text("\n".join(words + words[:10]))
    command = ["run", "--arch", "ppc64", "--strategy", "corpus", "--corpus", "list"]
    teasel(*command, "--out", "all")
    assert export("all", "inputs").split() == sorted(words)
    teasel(*command, "--out", "some", "--max-inputs", 7)
    assert export("some", "inputs").split() == words[:7]


def test_a_corpus_gives_the_seeds():
    """The second instruction lies past the first task's share."""
    Path("list").write_text("".join(f"3860{n:04x}\n" for n in range(1, 5000)) + "7c632214\n")
    command = ["run", "--arch", "ppc64", "--strategy", "paper", "--corpus", "list",
               "--decoders", require("gnu")]
    teasel(*command, "--out", "seeds", "--max-inputs", 2)
    assert export("seeds", "inputs").split() == ["38600001", "7c632214"]
    teasel(*command, "--out", "more", "--max-inputs", 100)
    assert summary("more")["inputs"] == 100


@pytest.mark.parametrize("arch", ["x86_64", "aarch64", "ppc64le"])
@bulky
def test_libc_is_cut_as_objdump_cuts_it(arch):
    triple = PROGRAMS[arch][0]
    found = [path for path in (Path(f"/usr/{triple}/lib/libc.so.6"),
                               Path(f"/usr/lib/{triple}/libc.so.6")) if path.exists()]
    if not found:
        pytest.skip(f"libc for {arch} is not installed")
    Path("listing").write_text(output_of(f"{triple}-objdump", "-dz", found[0]))
    inputs = {}
    for name, corpus in (("elf", found[0]), ("listed", "listing")):
        teasel("run", "--arch", arch, "--decoders", require("gnu"), "--strategy", "corpus",
               "--corpus", corpus, "--out", name)
        inputs[name] = set(export(name, "inputs").split())
    assert len(inputs["elf"]) > 50000
    assert inputs["elf"] == inputs["listed"]
