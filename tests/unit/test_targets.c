/* A sound decoder's branch reads the same at every address, once its dialect has respelt it. */
#include "real_decoders.h"
#include "text/dialect.h"
#include "text/plain.h"

#include <string.h>

static void assert_reads_alike(Decoders *decoders, size_t decoder, const char *hex) {
    const Isa *isa = decoders->isa;
    const Decoder *own = &decoders->roster.at[decoder];
    g_autoptr(Dialect) dialect =
        dialect_load(isa, (const char *[]){own->dialect, "common", NULL}, NULL);
    Bytes bytes = from_hex(hex);
    const uint64_t addresses[] = {0, isa->encoding.min_length, 0x401230, 0xffff8000c0dec230,
                                  -(uint64_t)bytes.size};
    g_autoptr(GArray) inputs = input_array_new();
    for (size_t i = 0; i < G_N_ELEMENTS(addresses); i++)
        input_append(inputs,
                     (Input){bytes, .address = addresses[i] &
                                               UINT64_MAX >> (64 - isa->encoding.address_bits)});
    g_auto(Answers) answers = {0};
    worker_set_ask(&decoders->workers, decoder, inputs, &answers);
    g_autoptr(GString) text = g_string_new(NULL);
    g_autofree char *first = NULL;
    for (size_t i = 0; i < inputs->len; i++) {
        assert_int_equal(answers.at[i].length, bytes.size);
        text_make_plain(isa, answers.at[i].text, text);
        dialect_respell(dialect, text, bytes.size, input_at(inputs, i)->address);
        first = first ? first : g_strdup(text->str);
        if (!g_str_equal(text->str, first) || !strchr(first, '.'))
            fail_msg("%s reads %s as '%s', and at 0 as '%s'", own->name,
                     input_text(input_at(inputs, i)).text, text->str, first);
    }
}

TEST(a_target_reads_alike_at_every_address) {
    static const char *const rows[][4] = {
        {"x86_64", "att", "gnu,llvm,capstone,zydis", "eb10 ebf0 e8fb000000 0f8400ffffff e210"},
        {"x86_64", "intel", "gnu,llvm,capstone,zydis", "eb10 ebf0 e8fb000000 0f8400ffffff"},
        {"x86_32", "att", "gnu,llvm,capstone,zydis", "eb10 ebf0 e8fb000000 0f8400ffffff e310"},
        {"aarch64", NULL, "gnu,llvm,capstone", "04000014 fcffff97 400000b4 000000b0 40000058"},
        {"arm", NULL, "gnu,llvm,capstone", "020000eb f0ffff1a 020000fb"},
        {"thumb", NULL, "gnu,llvm,capstone", "10b1 f0e7 00f008f8 00f008e8"},
        {"ppc32", NULL, "gnu,llvm,capstone", "48000011 4bfffff0"},
        {"ppc64", NULL, "gnu,llvm,capstone", "48000011 4bfffff0"},
        {"riscv64", NULL, "gnu,llvm", "6308b500 ef000001 7ddc"},
        {"s390x", NULL, "gnu,llvm,capstone", "a7e50008 c0e5fffffff0 c01000000010"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autoptr(Decoders) decoders = decoders_open_in(rows[i][0], rows[i][1], rows[i][2]);
        g_auto(GStrv) inputs = g_strsplit(rows[i][3], " ", -1);
        for (char **hex = inputs; *hex; hex++)
            for (size_t d = 0; d < decoders->roster.count; d++)
                assert_reads_alike(decoders, d, *hex);
    }
}

RUN_TESTS(cmocka_unit_test(a_target_reads_alike_at_every_address))
