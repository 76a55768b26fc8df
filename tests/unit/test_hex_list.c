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
};

static char *read_row(const Row *row, GError **error) {
    g_autoptr(Isa) isa = isa_load(row->arch, NULL, NULL);
    g_autoptr(IniFile) conventions = conventions_load(NULL);
    Notation notation = {isa, conventions_word_sizes(conventions, isa), row->order};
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
        g_free(read_row(&refused[i], &error));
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
