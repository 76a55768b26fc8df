"""A small program for each architecture, and what `check` reads of it."""

import subprocess

from conftest import json_lines, require, teasel, tool

# The binutils' triple, options for as, the body of a function, and its instructions.
PROGRAMS = {
    "x86_64": ("x86_64-linux-gnu", "--64", "movabs $0x1122334455667788,%rax; lock incl (%rax); ret",
               "48b88877665544332211 f0ff00 c3"),
    "x86_32": ("x86_64-linux-gnu", "--32", "inc %eax; mov $1,%ebx; ret", "40 bb01000000 c3"),
    "aarch64": ("aarch64-linux-gnu", "-EL", "add x0,x1,x2; ret", "2000028b c0035fd6"),
    "ppc64": ("powerpc64-linux-gnu", "-a64", "add 3,3,4; blr", "7c632214 4e800020"),
    "ppc64le": ("powerpc64le-linux-gnu", "-mpower10", "paddi 3,4,5,0; blr",
                "0000000605006438 2000804e"),
    "ppc32": ("powerpc-linux-gnu", "-a32", "add 3,3,4; blr", "7c632214 4e800020"),
    "riscv64": ("riscv64-linux-gnu", "-march=rv64gc", "add a0,a1,a2; ret", "3385c500 8280"),
    "arm": ("arm-linux-gnueabihf", "-march=armv7-a", "add r0,r1,r2; bx lr", "020081e0 1eff2fe1"),
    "thumb": ("arm-linux-gnueabihf", "-mthumb", ".syntax unified; add.w r0,r1,#4; bx lr",
              "01f10400 7047"),
    "s390x": ("s390x-linux-gnu", "-m64", "lg %r1,0(%r2); br %r14", "e31020000004 07fe"),
    "riscv32": ("riscv64-linux-gnu", "-march=rv32gc", "add a0,a1,a2; ret", "3385c500 8280"),
    "mips32": ("mips-linux-gnu", "-mips32r5", ".set noreorder; addu $2,$4,$5; lw $2,4($4); "
               "sw $2,8($4); jr $31", "00851021 8c820004 ac820008 03e00008"),
    "mips64el": ("mips64el-linux-gnuabi64", "-mips64r5", ".set noreorder; daddu $2,$4,$5; "
                 "ld $2,8($4); sd $2,16($4); jr $31", "2d108500 080082dc 100082fc 0800e003"),
    "sparc64": ("sparc64-linux-gnu", "-64", "sub %o1,%o2,%o0; retl", "9022400a 81c3e008"),
    "m68k": ("m68k-linux-gnu", "-m68040", "move.l #0x11223344,4(%a0); rts",
             "217c112233440004 4e75"),
    "loongarch64": ("loongarch64-linux-gnu", "-mno-relax", "add.d $a0,$a1,$a2; ret",
                    "a4981000 2000004c"),
}


def output_of(program, *arguments, **options):
    return subprocess.run([tool(program), *arguments], check=True, stdout=subprocess.PIPE,
                          text=True, **options).stdout


def function(name, body):
    return f".globl {name}\n.type {name},%function\n{name}: {body}\n.size {name},.-{name}\n"


def assemble(arch, source=None, *options):
    triple, option, body, _ = PROGRAMS[arch]
    output_of(f"{triple}-as", option, *options, "-o", "a.o", input=source or function("f", body))
    return "a.o"


def records(arch, *options, **keywords):
    return json_lines(teasel("check", "--arch", arch, "--json", "--decoders", require("gnu"),
                             *options, status=(0, 1), **keywords).stdout)


def hex_of(arch, *options, **keywords):
    return " ".join(record["hex"] for record in records(arch, *options, **keywords))


def places(arch, path):
    return [(record["hex"], record["symbol"], record["offset"], int(record["address"], 16))
            for record in records(arch, "--file", path)]
