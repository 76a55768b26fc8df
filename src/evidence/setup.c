#include "evidence/setup.h"

static void describe_witnesses(Setup *setup) {
    const Roster *roster = &setup->roster;
    Witnesses *witnesses = &setup->witnesses;
    *witnesses = (Witnesses){
        .decoders = roster->count,
        .lengths = setup->isa->encoding.lengths,
        .spare_bits_count = g_strcmp0(isa_value(setup->isa, "spare-bits"), "invalid") == 0,
    };
    for (size_t d = 0; d < roster->count; d++) {
        const char *family = roster->at[d].family;
        for (size_t other = 0; other < roster->count; other++)
            if (g_str_equal(family, roster->at[other].family))
                witnesses->kin[d] |= only_decoder(other);
        for (AssemblerKind kind = 0; kind < ASSEMBLER_KINDS; kind++)
            if (g_str_equal(family, assembler_family(kind)))
                witnesses->assembler_kin[kind] |= only_decoder(d);
        witnesses->strict |= roster->at[d].strict ? only_decoder(d) : 0;
    }
}

bool setup_complete(Setup *setup, GError **error) {
    describe_witnesses(setup);
    for (size_t d = 0; d < setup->roster.count; d++) {
        const char *names[] = {setup->roster.at[d].dialect, "common", NULL};
        setup->dialects[d] = dialect_load(setup->isa, names, error);
        if (!setup->dialects[d])
            return false;
    }
    const IniSection *section = ini_section(setup->isa->file, "messages", "");
    MessageClasses *classes = &setup->messages;
    return pattern_from_key(section, "harmless", &classes->harmless, error) &&
           pattern_from_key(section, "forbids", &classes->forbids, error) &&
           pattern_from_key(section, "doubts", &classes->doubts, error) &&
           pattern_from_key(section, "lacks", &classes->lacks, error) &&
           pattern_from_key(section, "requires", &classes->requires, error) &&
           pattern_from_key(ini_section(setup->isa->file, "isa", ""), "joined-words",
                            &setup->joined_words, error);
}

void setup_clear(Setup *setup) {
    MessageClasses *classes = &setup->messages;
    Pattern *patterns[] = {classes->harmless, classes->forbids,  classes->doubts,
                           classes->lacks,    classes->requires, setup->joined_words};
    for (size_t i = 0; i < G_N_ELEMENTS(patterns); i++)
        pattern_free(patterns[i]);
    for (size_t d = 0; d < MAX_DECODERS; d++)
        g_clear_pointer(&setup->dialects[d], dialect_free);
    decoder_clear(&setup->cpu);
    assemblers_clear(&setup->assemblers);
    roster_clear(&setup->roster);
    g_clear_pointer(&setup->isa, isa_free);
    *setup = (Setup){0};
}
