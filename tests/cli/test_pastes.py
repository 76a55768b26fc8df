"""Bytes that a real tool has written are read back as the same bytes, or refused.

test_hex_list.c has each form's rules, and test_inputs.py the plain listings and ELF files.
"""

import random
import re
import subprocess
from pathlib import Path

import pytest
from conftest import assembler, export, json_lines, refusal, require, teasel, tool
from programs import PROGRAMS, assemble, function, hex_of, output_of, places

# Bytes whose characters look like hex, comments, quotes, frames and blanks.
AWKWARD = [b"\x0f(\xc1", b"\x82\x80", b"ab", b"00 11 22", b"  ", b" #;\x90", b"//\x90/*\x90*/",
           b"'\"\\", b"|\x90|", b">:<", b"\x0fa", b"\n\r\t\0", b"\0\0\0\0", b"\x10", b"[{(\xff"]


DRAWN = [random.Random(size).randbytes(size) for size in (1, 3, 4, 9, 13, 16, 17, 32)]


def folded(text):
    """As a web page shows it."""
    return re.sub(r"[ \t]+", " ", text)


def read(arch, pastes):
    return hex_of(arch, "--file", "-", input="\n".join(pastes)).split()


def dumps(command, codes):
    for number, code in enumerate(codes):
        Path(f"code{number:02}").write_bytes(code)
    script = f"for file in code*; do {command} $file; printf '\\f'; done"
    tool(command.split()[0])
    return output_of("sh", "-ec", script).split("\f")[:-1]


@pytest.mark.parametrize("command", [
    "od -v -Ax -tx1", "od -v -tx1", "od -v -Ad -tx1", "od -v -Ax -tx1z", "od -v -Ax -tx1 -w4",
    "xxd", "xxd -g1", "xxd -u -c4", "xxd -o 0x80000000", "xxd -i", "hexdump -vC"])
def test_a_dump_is_read_back(command):
    # Without its zeros or its characters, nothing tells a row of xxd from objdump's.
    codes = [code for code in DRAWN + AWKWARD if code.strip() or "-o" not in command]
    pastes = dumps(command, codes)
    assert read("riscv64", [*pastes, *map(folded, pastes)]) == [code.hex() for code in codes] * 2


@pytest.mark.parametrize("command", [
    "od", "od -x", "od -Ax -tx4", "od -Ax -tu1", "od -Ax -td1", "od -c", "od -b", "hexdump",
    "hexdump -b", "xxd -e", "xxd -g4", "xxd -b"])
def test_a_dump_that_may_hide_the_bytes_is_read_back_or_refused(command):
    codes = b"\x10\x20", b"AB\x82\x80"
    for code, paste in zip(codes, dumps(command, codes)):
        result = teasel("check", "--arch", "riscv64", "--decoders", require("gnu"), "--json",
                        "--file", "-", input=paste, status=(0, 1, 2))
        if result.returncode == 2:
            assert result.stdout == "" and "standard input:1: " in result.stderr
        else:
            assert [record["hex"] for record in json_lines(result.stdout)] == [code.hex()]


def c_string(code):
    return '"' + "".join(chr(byte) if chr(byte) in "GHU(#;/* " else f"\\{byte:03o}"
                         for byte in code) + '"'


@pytest.mark.parametrize("write", [
    repr, lambda code: repr(bytearray(code)), lambda code: f"code = {code!r}  # why",
    lambda code: f"bytes({list(code)})", lambda code: f"CODE = {list(code)}",
    lambda code: f"bytes.fromhex({code.hex(' ')!r})", lambda code: repr(list(map(hex, code))),
    lambda code: code.hex(":"), lambda code: f"const char code[] =\n    {c_string(code)};",
    lambda code: "uint8_t code[] = {\n" + "".join(f"    {byte},\n" for byte in code) + "};"])
def test_a_literal_is_read_back(write):
    """All but those like b'ab', which may be hex and are refused."""
    codes = [code for code in DRAWN + AWKWARD if not re.fullmatch(rb"\w\w( \w\w)*", code)]
    codes += [bytes(range(start, start + 32)) for start in range(0, 256, 32)]
    assert read("aarch64", map(write, codes)) == [code.hex() for code in codes]


def code_of(arch, source):
    output_of(f"{PROGRAMS[arch][0]}-objcopy", "-O", "binary", "-j", ".text",
              assemble(arch, source), "code")
    return Path("code").read_bytes()


INSTRUCTION_DIRECTIVES = {
    "aarch64": [".inst 0x1", ".inst 0x6e0844e0, 0x2"], "arm": [".inst 0x1"],
    "thumb": [".inst 0x1; .inst 0x00004770", ".inst 0xf1010004", ".inst.n 0x1; .inst.n 0x2",
              ".inst.w 0xf1010004"],
    "riscv64": [".insn 4, 0x13", ".insn 0x8082; .insn 0x0001", ".insn 0x00c58533"]}


@pytest.mark.parametrize("arch", PROGRAMS)
def test_directives_give_what_the_assembler_makes(arch):
    lines = [".byte 0x48; .byte 0x89, 0xe5 ; .byte 1", ".short 0x1; .2byte 0x1234", ".long 0x12",
             ".word 0x1; .word 0x1234", ".4byte 0x12345678", ".quad 0x1122334455",
             *INSTRUCTION_DIRECTIVES.get(arch, [])]
    made = code_of(arch, "\n".join([*lines, ""]))
    assert hex_of(arch, *lines).replace(" ", "") == made.hex()


def gdb(program, *commands):
    return output_of("gdb-multiarch", "-nx", "-batch", "-iex", "set debuginfod enabled off",
                     *(f"--eval-command={command}" for command in commands), program)


@pytest.mark.parametrize("arch", ["x86_64", "aarch64", "riscv64", "thumb", "s390x"])
def test_gdbs_listings_and_dumps(arch):
    expected = PROGRAMS[arch][3]
    code = bytes.fromhex(expected)
    program = assemble(arch, None, "-g")
    commands = ["disassemble /r f", f"x/{len(code)}bx 0", "x/1wx 0", "x/2hx 0"]
    parted = [part for command in commands for part in (command, "echo \\f")]
    listing, *examined = gdb(program, *parted).split("\f")[:-1]
    Path("listing").write_text(listing)
    assert places(arch, "listing") == places(arch, program)
    assert hex_of(arch, folded(listing), *examined).split() == [
        *expected.split(), code.hex(), code[:4].hex(), code[:4].hex()]


SOURCE = """\
extern int g(int);
/* beef
   0: 90 90
 */
int f(int x) {
  static const char table[] = {
    0x90, 0xc3
  };
  int dead =
  10
  ;
bad:
  if (g(x)) goto bad;
  return table[x] + dead;
}
"""


@pytest.mark.parametrize("command", [
    "objdump -dS", "objdump -dl", "objdump -drSlw", "llvm-objdump -drSl", "gdb"])
def test_source_among_the_instructions_changes_nothing(command):
    Path("a.c").write_text(SOURCE)
    output_of("cc", "-g", "-c", "a.c")
    arch = output_of("cc", "-dumpmachine").split("-")[0]
    program, *options = command.replace("llvm-objdump", llvm_objdump()).split()
    listing = gdb("a.o", "disassemble /rs f") if command == "gdb" else output_of(
        program, *options, "a.o")
    assert "a.c" in listing or "dead" in listing
    assert hex_of(arch, "--file", "-", input=listing) == hex_of(
        arch, "--file", "-", input=output_of("objdump", "-d", "a.o"))


def test_assembly_source_is_not_taken_for_instructions():
    Path("a.s").write_text("f:\n1: bc 12,2,1b\n2:\tadde 3,4,5\n.long 0x60000000\nblr\n")
    output_of("powerpc64-linux-gnu-as", "-a64", "-g", "-o", "a.o", "a.s")
    listing = output_of("powerpc64-linux-gnu-objdump", "-dS", "a.o")
    assert "1: bc 12,2,1b" in listing
    assert hex_of("ppc64", listing) == "41820000 7c642914 60000000 4e800020"


def llvm_objdump():
    return assembler("x86_64", "llvm-mc").replace("llvm-mc", "llvm-objdump")


@pytest.mark.parametrize("arch, source, expected", [
    ("thumb", "ldr r0,=0x12345678; bx lr", "0048 7047"),
    ("arm", "ldr r0,=0x12345678; bx lr", "00001fe5 1eff2fe1"),
    ("aarch64", "ldr w0,=0x12345678; .inst 0xffffffff", "40000018 ffffffff"),
    ("riscv64", "nop; .word 0x00c58533; .insn 4,0x7b", "0100 7b000000")])
def test_a_literal_pool_is_not_judged(arch, source, expected):
    program = assemble(arch, function("f", source))
    for objdump in f"{PROGRAMS[arch][0]}-objdump", llvm_objdump():
        assert hex_of(arch, output_of(objdump, "-d", program)) == expected


def test_arm_and_thumb_each_take_their_own_lines():
    program = assemble("arm", "bx lr; .thumb; bx r0; bx lr\n")
    listing = output_of("arm-linux-gnueabihf-objdump", "-d", program)
    assert (hex_of("arm", listing), hex_of("thumb", listing)) == ("1eff2fe1", "0047 7047")


def test_a_sections_contents_are_a_dump():
    listing = output_of("aarch64-linux-gnu-objdump", "-s", "-j", ".text", assemble("aarch64"))
    assert hex_of("aarch64", listing) == "2000028bc0035fd6"


@pytest.mark.parametrize("arch", PROGRAMS)
def test_another_architectures_listing_names_the_right_one(arch):
    wrong = {"ppc64le": "ppc64", "x86_32": "x86_64", "ppc32": "ppc64"}.get(arch, "ppc64le")
    for objdump in f"{PROGRAMS[arch][0]}-objdump", llvm_objdump():
        message = refusal("check", "--arch", wrong, "--decoders", require("gnu"), "--file", "-",
                          input=output_of(objdump, "-d", assemble(arch)))
        assert "standard input:2: " in message and f"--arch {arch}" in message


def test_raw_code_is_cut_into_instructions():
    Path("code").write_bytes(bytes.fromhex("0f28c1 b800000000 0f28c1 c3"))
    command = ["--arch", "x86_64", "--decoders", require("gnu"), "--raw"]
    with open("code") as code:
        result = teasel("check", *command, "--json", "--file", "-", stdin=code)
    assert [(record["hex"], record["address"]) for record in json_lines(result.stdout)] == [
        ("0f28c1", "0x0"), ("b800000000", "0x3"), ("c3", "0xb")]
    teasel("run", *command, "--strategy", "corpus", "--corpus", "code", "--out", "out")
    assert export("out", "inputs").split() == ["0f28c1", "b800000000", "c3"]
    assert "leave out --raw" in refusal("check", *command, "90")
    assert "leave out --raw" in refusal("run", *command)


def test_raw_code_that_ends_early():
    command = ["check", "--arch", "ppc64", "--decoders", require("gnu"), "--raw", "--file", "code"]
    Path("code").write_bytes(bytes.fromhex("60000000 6000"))
    assert "left over, from offset 4" in teasel(*command).stderr
    Path("code").write_bytes(b"\x60")
    assert "shorter than any instruction" in refusal(*command)


@pytest.mark.parametrize("code", ["0f28c1", "b801000000", "9000"])
def test_raw_code_without_its_option_gets_the_advice(code):
    Path("code").write_bytes(bytes.fromhex(code))
    assert "--raw" in refusal("check", "--arch", "x86_64", "--file", "code")


def write_container(kind, arch):
    """Its code is that of PROGRAMS, and a call that needs a relocation."""
    systems = {"Mach-O": "apple-darwin", "object of Windows": "windows-msvc"}
    call = {"x86_64": "call g", "aarch64": "bl g"}[arch]
    source = f"f: {PROGRAMS[arch][2]}; {call}\n".replace("lock ", "").replace(";", "\n")
    if kind in systems:
        output_of(assembler(arch, "llvm-mc"), f"-triple={arch}-{systems[kind]}", "-filetype=obj",
                  "-o", "my file", input=source)
    elif kind == "PE":
        output_of("x86_64-linux-gnu-ld", "-e", "0", "--defsym=g=0", assemble(arch, source))
        output_of("x86_64-linux-gnu-objcopy", "-O", "pei-x86-64", "a.out", "my file")
        return hex_of(arch, "--file", "a.out")
    else:
        output_of(f"{PROGRAMS[arch][0]}-ar", "rcT" if "thin" in kind else "rc", "my file",
                  assemble(arch, source))
    return hex_of(arch, "--file", assemble(arch, source))


@pytest.mark.parametrize("kind, arch, words", [
    ("PE", "x86_64", "a PE file"), ("Mach-O", "x86_64", "a Mach-O file"),
    ("Mach-O", "aarch64", "a Mach-O file"), ("object of Windows", "aarch64", "not a text file"),
    ("archive", "aarch64", "an archive"), ("thin archive", "x86_64", "an archive")])
def test_the_advice_for_another_kind_of_file_works(kind, arch, words):
    expected = write_container(kind, arch)
    message = refusal("check", "--arch", arch, "--file", "my file")
    assert words in message and "Save it" not in message
    command = re.search("`(.*)`", message)[1].replace("llvm-objdump", llvm_objdump())
    subprocess.run(command, shell=True, check=True)
    assert hex_of(arch, "--file", "listing.txt") == expected


def test_bytes_that_are_left_over_are_told():
    setup = ["--arch", "x86_64", "--decoders", require("gnu")]
    result = teasel("check", *setup, "--json", "4889e5c3", "90", "06ff", "9090")
    assert "After 4889e5, c3 is left over, and 2 inputs in all" in result.stderr
    assert json_lines(result.stdout)[0]["hex"] == "4889e5c3"
    assert teasel("check", *setup, "4889e5").stderr == ""
    for command in (["map", "--arch", "x86_64", "--decoder", "gnu", "4889e5c3"],
                    ["run", *setup, "--strategy", "corpus", "--corpus", "-"]):
        assert "After 4889e5, c3 is left over." in teasel(*command, input="4889e5c3").stderr
