#include "input/conventions.h"
#include "input/hex_list.h"
#include "unit.h"

typedef struct {
    const char *arch;
    const char *text;
    const char *expected; /* the inputs, or some words of the error */
    HexOrder order;
} Row;

static const Row accepted[] = {
    {"x86_64", "663e97", "663e97"},
    {"x86_64", "66 3E 97", "663e97"},
    {"x86_64", "66  3e  97  # swap", "663e97"},
    {"x86_64", "66\t3e\t97", "663e97"},
    {"x86_64", "66:3e:97\n66-3E-97\n66;3e;97\n;;\n,,", "663e97 663e97 663e97"},
    {"x86_64", "0x66,0x3e,0x97,", "663e97"},
    {"x86_64", "66,,97", "6697"},
    {"x86_64", "0X66 0x3E 0x7", "663e07"},
    {"x86_64", "0x663e97", "663e97"},
    {"x86_64", "\\x66\\x3e\\x97", "663e97"},
    {"x86_64", "b'\\x66\\x3e\\x97'", "663e97"},
    {"x86_64", "\"663e97\",\n\"90\"", "663e97 90"},
    {"x86_64", "[0x66, 0x3e, 0x97]\n[0x90]", "663e97 90"},
    {"x86_64", "{ 0x66, /* size */ 0x3e, // segment\n  0x97\n};\n90", "663e97 90"},
    {"x86_64", ".byte 0x66,0x3e,0x97", "663e97"},
    {"x86_64", "# one\n\n90 # two\n// three\nd8c1 ; fadd\nc3; ret\n", "90 d8c1 c3"},
    {"x86_64", "  401000:\td8 c1                \tfadd   %st(1),%st", "d8c1"},
    {"x86_64", "0:\t48 b8 88 77 66 55 44 \tmovabs $1,%rax\n7:\t33 22 11 \na:\tc3 \tret",
     "48b88877665544332211 c3"},
    {"x86_64", "\033[32m0:\033[0m\t90 \t\033[1;33mnop\033[0m", "90"},
    {"x86_64",
     "a.o:  format de fichier elf64-x86-64\nD\xc3\xa9"
     "assemblage de la section .text :\n0:\t90 \tnop",
     "90"},
    {"x86_64", "0:\t90 \tnop # file format x\n1:\tc3 \tret # elf64-x\nc3 # in .text:", "90 c3 c3"},
    {"x86_64", "0:\t90\n1:\tc3", "90 c3"},
    {"x86_64", "0:\t90 \tnop\n8:\tc3", "90 c3"},
    {"x86_64", "\tretq    # encoding: [0xc3]", "c3"},
    {"x86_64", "\t.text\nf:\n\tmovb $1, %al # imm = 0x1\n   # encoding: [0xb0,0x01]", "b001"},
    {"x86_64", "\tcallq g # encoding: [0xe8,A,A,A,A]\n  #   fixup A - offset: 1", "e800000000"},
    {"x86_64", "# CHECK: nop # encoding: [0x90]\n0x90", "90"},
    {"x86_64", " 0  66 3e 97      xchg\teax, di\n10  27      daa", "663e97 27"},
    {"x86_64", " 0  663e97      xchg\teax, di\n\tPrefix:0x00 0x3e\n\tmodrm: 0x0\n", "663e97"},
    {"aarch64", "e044086e", "e044086e"},
    {"aarch64", "0x6e0844e0", "e044086e", HEX_ORDER_WORD},
    {"aarch64", "6e0844e0", "e044086e", HEX_ORDER_WORD},
    {"aarch64", "0xe0,0x44,0x08,0x6e", "e044086e", HEX_ORDER_WORD},
    {"aarch64", "0xe044086e", "e044086e", HEX_ORDER_MEMORY},
    {"aarch64", "0x00000000", "00000000"},
    {"aarch64", ".inst 0x6e0844e0", "e044086e"},
    {"aarch64", "   4:\t6e0844e0 \tmov\tv0.d[0], v7.d[1]", "e044086e", HEX_ORDER_MEMORY},
    {"aarch64", "4: 1e222820 fadd s0, s1, s2", "2028221e"},
    {"aarch64", "\tb g // encoding: [A,A,A,0b000101AA]", "00000014"},
    {"thumb", "0:\t46c0      \tnop\n2:\tf101 0004 \tadd.w\tr0, r1, #4", "c046 01f10400"},
    {"thumb", "0xf1010004", "01f10400", HEX_ORDER_WORD},
    {"riscv64", "0:\t0001      \tnop\n2:\t00c58533    \tadd\ta0,a1,a2", "0100 3385c500"},
    {"ppc64", "0x7c00126e", "7c00126e"},
    {"ppc64", "0: 41 82 00 08 bc 12,2,0x8", "41820008"},
    {"ppc64le", "0:\t00 00 00 06 \tpaddi r3,r4,5\n4:\t05 00 64 38 ", "0000000605006438"},
    {"ppc64le", "0x06000000 0x38640005", "0000000605006438", HEX_ORDER_WORD},
    {"x86_64", "66 ; 3e ; 97\n66;3e;97 # swap\nc3;ret", "663e97 663e97 c3"},
    {"x86_64", "0f3a0f c1 08\n48:8b05 12345678\n48 b8 8877665544332211",
     "0f3a0fc108 488b0512345678 48b88877665544332211"},
    {"x86_64", "\"66\",\"3e\",\"97\",\"\"\n`90`\n['0x66', '0x3e']\n[66, 3e, 97]\n[0x66 0x3e]",
     "663e97 90 663e 663e97 663e"},
    {"x86_64", "b'\\x0f(\\xc1'", "0f28c1"},
    {"x86_64", "b'#;/* \\'\"\\\\\\t\\0\\101\\x0fa' # why", "233b2f2a2027225c0900410f61"},
    {"x86_64", "code = (b'\\x0f'  # escape\n        b'(\\xc1')", "0f28c1"},
    {"x86_64", "bytearray(b'UH')\nbytes([15, 40, 193])\nbytes.fromhex('0f 28c1')",
     "5548 0f28c1 0f28c1"},
    {"x86_64", "code = [15, 40]\n[0x0f, 40]\n[0b11000011]\nhex = '0f28'", "0f28 0f28 c3 0f28"},
    {"x86_64", "static const unsigned char code[3] =\n{\n  0x0f, 40,\n  0301u\n};\n90",
     "0f28c1 90"},
    {"x86_64", "char *code =\n  \"\\x0f\" /* escape */\n  \"ab\";\n\"90\"", "0f6162 90"},
    {"x86_64", "std::vector<uint8_t> code = {'f', '\\x90'};", "6690"},
    {"x86_64", "#define CODE \"\\x55\" \\\n  \"H\"", "5548"},
    {"aarch64", "uint32_t code[] = {0xd503201f, 1};\nunsigned word = 0x1;",
     "1f2003d501000000 01000000"},
    {"thumb", "unsigned short code[] = {0xf101, 0x4};", "01f10400"},
    {"x86_64", ".byte 0x48; .byte 0x89 ; .byte 0xe5 ; mov", "4889e5"},
    {"x86_64", ".byte 0xb8; .long 1\n.word 0x1", "b801000000 0100"},
    {"aarch64", ".inst 0x1\n.word 0x1\n.inst 0xffffffff ; undefined", "01000000 01000000 ffffffff"},
    {"thumb", ".inst 0x1\n.inst 0xf1010004 @ add\n.inst.w 0x1\n.word 0xf1010004",
     "0100 01f10400 00000100 040001f1"},
    {"riscv64", ".insn 4, 0x13\n.insn 0x8082\n.insn 0x00000013", "13000000 8280 13000000"},
    {"ppc64", ".long 0x1\n.word 0x1", "00000001 0001"},
    {"x86_64", "```console\n$ cat list\n90\n```", "90"},
    {"x86_64", "db 0x90, 0xc3\ndd 0x1\ndb e3", "90c3 01000000 dbe3"},
    {"x86_64", "b'''\\x0fa'''", "0f61"},
    {"x86_64", "0x401000: 0x53 0x48", "5348"},
    {"x86_64", "(gdb) x/3bx f\n0x10 <f(int)>:\t0x0f\t0x28\n0x12 <f(int)+2>:\t0xc1\n0x20:\t0x90",
     "0f28c1 90"},
    {"aarch64", "0x400000 <f>:\t0xd503201f", "1f2003d5"},
    {"aarch64", "=> 0x0000000000400000 <+0>:\td503201f\tnop", "1f2003d5"},
    {"x86_64", "000000 0f 28 c1\n000003\n90", "0f28c1 90"},
    {"x86_64", "401000 0f 28 c1\n401003", "0f28c1"},
    {"x86_64", "0000000 0f 28 c1 00 00 00 00 00\n0000010 90\n0000011", "0f28c1000000000090"},
    {"riscv64", "00000000: 8280", "8280"},
    {"riscv64", "80000000: 8280  ..\n80000004: 8082 ret", "8280 8280"},
    {"x86_64", "00000000: 6162 ab", "6162"},
    {"aarch64", "00000000: d503201f", "1f2003d5", HEX_ORDER_WORD},
    {"x86_64", "00000000  0F28C1            movaps xmm0,xmm1\n00401000: 55  push rbp", "0f28c1 55"},
    {"thumb", "0:\t4807      \tldr\tr0, [pc]\n4:\t12345678 \t.word\t0x12345678", "0748"},
    {"ppc64", "0:\t00 00 00 01 \t.long 0x1", "00000001"},
    {"ppc64", "0: 48 00 00 12 ba 10 <f>", "48000012"},
    {"x86_64", "0 <f>:\nint f() {\n  10\n0:\t90 \tnop\n1: bc 12\n1:\tc3 \tret", "90 c3"},
    {"x86_64", "f():\n/src/a.c:4 (discriminator 1)\n0:\t90 \tnop", "90"},
    {"x86_64", "a.bin:     file format binary\n0:\t90 \tnop", "90"},
};

static const Row refused[] = {
    {"x86_64", "90\n\n663", "list:3: '663' has an odd number"},
    {"x86_64", "90\n66 3g", "list:2: '66 3g' is not hex"},
    {"x86_64", "66 3 e97", "odd number"},
    {"x86_64", "0x", "not hex"},
    {"x86_64", "\\x663e", "not hex"},
    {"x86_64", "[102, 62, 151]", "odd number"},
    {"x86_64", ".byte 66,62", "not hex"},
    {"x86_64", "663e97 xchg", "not hex"},
    {"x86_64", "[]", "no bytes"},
    {"x86_64", "90\n[0x66,\n0x3e", "list:2: a bracket is never closed"},
    {"x86_64", "[\"663e97\", \"4801d8\"]", "several inputs"},
    {"x86_64", "[0x90] [0xc3]", "several inputs"},
    {"x86_64", "0:\tadd    %rbx,%rax", "shows no bytes"},
    {"x86_64", "0:\tfadd   %st(1),%st", "no words of 2 bytes"},
    {"x86_64", "4:\t6e0844e0 \tmov", "Check --arch"},
    {"x86_64", "nop # encoding: [0x90]\n  9z", "list:2:"},
    {"x86_64", "nop # encoding: []", "not a list of bytes"},
    {"x86_64", "\033[2J", "'\\033[2J' is not hex"},
    {"x86_64", "909090909090909090909090909090909090909090909090909090909090909090", "32 bytes"},
    {"aarch64", "0x6e0844e0", "write e044086e or add --hex-order word"},
    {"ppc64le", "[0x7c00126e]", "write 7c00126e or add --hex-order memory"},
    {"x86_64", "0f  28 c1  movaps xmm0, xmm1", "list:1: '0f  28 c1  movaps xmm0, xmm1' is not hex"},
    {"x86_64", "48  89 e5  mov rbp, rsp", "with an address or with a byte"},
    {"x86_64", "66,#N/A,97", "not hex"},
    {"x86_64", "66;3e;9g", "not hex"},
    {"x86_64", "401000:5348", "has an address"},
    {"x86_64", "401000 53 48", "may be an address"},
    {"x86_64", "0x401000 0x53 0x48", "may be an address"},
    {"x86_64", "0x0f, 40", "may be decimal"},
    {"x86_64", "[15, 40]", "decimal or hex"},
    {"x86_64", "[0x66, -0x3e]", "'-0x3e' is no number of 8 bits"},
    {"x86_64", "bytes([256])", "8 bits"},
    {"x86_64", "bytes(3)", "'3)' is no part"},
    {"x86_64", "[0x90)", "')' is no part"},
    {"x86_64", "b'\\x90' * 3", "'* 3' is no part"},
    {"x86_64", "\\x1f \\x03\\xd5", "with its quotes"},
    {"x86_64", "\\x0f(\\xc1", "not hex"},
    {"x86_64", "b'\\x90", "quote that is never closed"},
    {"x86_64", "b'\\q'", "escape that is no byte"},
    {"x86_64", "\"\\x0fa\"", "C and Python read differently"},
    {"x86_64", "b'4a'", "may be hex, or a string"},
    {"x86_64", "\"\\x66 \\x3e\"", "may be hex, or a string"},
    {"x86_64", "long code[] = {1};", "size is not known"},
    {"x86_64", "[[[[[[[[[0x90]]]]]]]]]", "too many brackets"},
    {"x86_64", "0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00,\n0x00",
     "xxd -i"},
    {"x86_64", ".byte 0xf3; ret", "'ret' is no directive"},
    {"x86_64", ".byte 0x48 ; nop ; .byte 0x90", "'nop' is no directive"},
    {"x86_64", ".byte 0x100", "too great"},
    {"x86_64", ".byte 0x48 + 0x1", "'+' is not hex"},
    {"x86_64", "b'66 3e 97'", "may be hex, or a string"},
    {"thumb", "0:\te12fff1e \tbx\tlr", "no words of 4 bytes"},
    {"x86_64", ".inst 0x90", "no directive that gives bytes on x86_64"},
    {"riscv64", ".insn 0x13", "size is not known"},
    {"x86_64", "0x0 <f>:\t85\t72", "no bytes in hex"},
    {"x86_64", "0x0:\t85", "no bytes in hex"},
    {"x86_64", "0x0: 0x53 0x4889", "uneven"},
    {"x86_64", "0000000 280f 00c1\n0000003", "hexdump -C"},
    {"x86_64", "000000  15  40", "other numbers than hex"},
    {"x86_64", "000000 90\n*\n000020", "list:2: the dump leaves out repeated rows"},
    {"x86_64", "000000 90\n000020", "list:2: '000020' is not the address"},
    {"x86_64",
     "000000 90 90 90 90 90 90 90 90 90 90 90 90 90 90 90 90\n000010 90 90 90 90 90 90 90 90 90 90 "
     "90 90 90 90 90 90\n000020 90",
     "list:3: a dump is one input"},
    {"riscv64", "00000000: 8280  xyz", "does not fit its bytes"},
    {"aarch64", "00000000: 8b020001  ....", "xxd -e"},
    {"x86_64", "0:\t48 8 e5 \tmov", "list:1:"},
    {"x86_64", "0:\t48 e e5 \tmov", "list:1:"},
    {"ppc64", "0:\tbc lt,8", "show all the bytes"},
    {"x86_64", "0 <f>:\n0:\t90 \tnop\n1:\tzz \tret\n2:\t90 \tnop", "list:3:"},
    {"x86_64", "0 <f>:\nint f() {\n0:\t90 \tnop\n  10", "list:4: '10' is no line of a listing"},
    {"x86_64", "0:\t90 \tnop\nreturn;\n1:\tc3 \tret", "list:2:"},
    {"x86_64", "\na.o:     file format elf32-i386",
     "list:2: the listing's format, elf32-i386, holds no x86_64 code. Use --arch x86_32"},
    {"x86_64", "a.o:\tfile format mach-o arm64", "Use --arch aarch64"},
    {"x86_64", "a.o:     file format elf32-vax", "elf32-vax, is not for x86_64"},
};

static char *read_row(const Row *row, GError **error) {
    g_autoptr(Isa) isa = isa_load(row->arch, NULL, NULL);
    g_autoptr(IniFile) conventions = conventions_load(NULL);
    Notation notation = {isa, conventions_word_sizes(conventions, isa), row->order, conventions};
    g_autoptr(Corpus) corpus = corpus_new();
    g_autofree char *text = g_strdup(row->text);
    hex_list_parse(&notation, text, "list", corpus, error);
    GString *inputs = g_string_new(NULL);
    for (size_t i = 0; i < corpus->inputs->len; i++)
        g_string_append_printf(inputs, "%s%s", i ? " " : "",
                               bytes_hex(&input_at(corpus->inputs, i)->bytes).text);
    return g_string_free(inputs, FALSE);
}

TEST(each_pasted_form_gives_its_bytes) {
    for (size_t i = 0; i < G_N_ELEMENTS(accepted); i++) {
        g_autoptr(GError) error = NULL;
        g_autofree char *inputs = read_row(&accepted[i], &error);
        assert_no_error(error);
        assert_string_equal(inputs, accepted[i].expected);
    }
}

TEST(what_could_be_misread_is_refused) {
    for (size_t i = 0; i < G_N_ELEMENTS(refused); i++) {
        g_autoptr(GError) error = NULL;
        g_autofree char *inputs = read_row(&refused[i], &error);
        if (!error)
            fail_msg("'%s' is read as %s", refused[i].text, inputs);
        assert_error_says(error, refused[i].expected);
    }
}

TEST(every_architecture_has_its_conventions) {
    g_autoptr(IniFile) conventions = conventions_load(NULL);
    g_autoptr(GPtrArray) names = isa_shipped_names();
    for (size_t i = 0; i < names->len; i++)
        if (!ini_section(conventions, "elf", names->pdata[i]))
            fail_msg("isa/common/elf.ini lacks %s", (const char *)names->pdata[i]);
}

RUN_TESTS(cmocka_unit_test(each_pasted_form_gives_its_bytes),
          cmocka_unit_test(what_could_be_misread_is_refused),
          cmocka_unit_test(every_architecture_has_its_conventions))
