#include "explore/tables.h"
#include "real_decoders.h"

/* Whether any of a few seeds leads from one instruction to a mnemonic. */
static bool leads_to(const char *hex, const char *mnemonic) {
    g_autoptr(Decoders) decoders = decoders_open("x86_64", "gnu");
    BitMap map = {.input = encoding_padded(&decoders->isa->encoding, from_hex(hex))};
    label_bits(&(Labeller){.isa = decoders->isa, .workers = &decoders->workers}, &map, 1);
    g_autoptr(GArray) probes = bytes_array_new();
    for (uint64_t seed = 0; seed < 32; seed++)
        probe_tables(&map, &(Random){.key = seed}, probes);
    g_auto(Answers) answers = {0};
    worker_set_ask_bytes(&decoders->workers, 0, probes, &answers);
    for (size_t i = 0; i < probes->len; i++)
        if (g_str_has_prefix(answers.at[i].text, mnemonic))
            return true;
    return false;
}

TEST(an_instruction_alone_in_its_table_is_reached) {
    assert_true(leads_to("c4e3790fc000", "rorx"));
}

TEST(an_opcode_that_goes_on_in_the_next_byte_is_reached) {
    assert_true(leads_to("c4e278f2c0", "blsi"));
    assert_true(leads_to("f30f01e8", "uiret"));
}

RUN_TESTS(cmocka_unit_test(an_instruction_alone_in_its_table_is_reached),
          cmocka_unit_test(an_opcode_that_goes_on_in_the_next_byte_is_reached))
