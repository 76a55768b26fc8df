#include "evidence/setup.h"

#include "oracle/oracles.h"

#include <string.h>

static DecoderSet family_named(const Roster *roster, const char *family) {
    DecoderSet members = 0;
    for (size_t d = 0; d < roster->count; d++)
        members |= g_str_equal(roster->at[d].family, family) ? only_decoder(d) : 0;
    return members;
}

/* Tables grow from release to release: LLVM 22.1.8 is 22.1, and binutils 2.44.50 is 2.44. */
static char *release_of(const char *version) {
    g_auto(GStrv) parts = g_regex_split_simple("(\\d+\\.\\d+)[.\\d]*(?!.*\\d\\.\\d)",
                                               version ? version : "", G_REGEX_RAW, 0);
    return g_strv_length(parts) > 1 ? g_strdup(parts[1]) : NULL;
}

static void compare_releases(const Roster *roster, const Assembler *assembler, Families *families) {
    g_autofree char *own = release_of(assembler->version);
    for (size_t d = 0; own && d < roster->count; d++) {
        g_autofree char *other = release_of(roster->at[d].version);
        if (!other || !g_str_equal(roster->at[d].adapter, assembler_family(assembler->kind)))
            continue;
        DecoderSet *sets =
            strverscmp(other, own) > 0 ? families->oracle_heirs : families->oracle_peers;
        sets[assembler->kind] |= only_decoder(d);
    }
}

bool setup_complete(Setup *setup, GError **error) {
    const Isa *isa = setup->isa;
    const Roster *roster = &setup->roster;
    Families *families = &setup->families;
    *families = (Families){
        .decoders = roster->count,
        .lengths = isa->encoding.lengths,
        .spare_bits_count = g_strcmp0(isa_value(isa, "spare-bits"), "invalid") == 0,
    };
    for (AssemblerKind kind = 0; kind < ASSEMBLER_KINDS; kind++) {
        setup->oracles[kind] = oracle_of_assembler(&setup->assemblers.of[kind]);
        families->oracle_kin[kind] = family_named(roster, assembler_family(kind));
        compare_releases(roster, &setup->assemblers.of[kind], families);
    }
    setup->oracles[ORACLE_RULES] = oracle_of_rules(isa);
    setup->oracles[ORACLE_PROCESSOR] = oracle_of_processor(&setup->cpu);
    for (size_t d = 0; d < roster->count; d++) {
        families->kin[d] = family_named(roster, roster->at[d].family);
        for (size_t other = 0; other < roster->count; other++)
            if (g_str_equal(roster->at[d].dialect, roster->at[other].dialect))
                setup->same_dialect[d] |= only_decoder(other);
        families->strict |= roster->at[d].strict ? only_decoder(d) : 0;
        if (roster->at[d].marks_unpredictable &&
            g_strcmp0(decoder_setting(&roster->at[d], "rejections"), "undefined") == 0)
            families->discerning |= only_decoder(d);
        setup->dialects[d] =
            dialect_load(isa, (const char *[]){roster->at[d].dialect, "common", NULL}, error);
        if (!setup->dialects[d])
            return false;
        if (roster->at[d].own_dialect)
            dialect_count_targets_from(setup->dialects[d],
                                       &roster->at[d].own_dialect->habits.targets);
    }
    setup->comparison = dialect_load(isa, (const char *[]){"for-comparison", NULL}, error);
    if (setup->comparison)
        setup->stems = dialect_load(isa, (const char *[]){"stems", NULL}, error);
    if (setup->stems)
        setup->extension_names = extension_names_load(isa->file, error);
    const IniSection *section = ini_section(isa->file, "isa", "");
    return setup->extension_names &&
           pattern_from_key(section, "joined-words", &setup->joined_words, error) &&
           pattern_from_key(section, "control-flow", &setup->control_flow, error) &&
           pattern_from_key(section, "encoding-mark", &setup->encoding_mark, error);
}

void setup_clear(Setup *setup) {
    pattern_free(setup->joined_words);
    pattern_free(setup->control_flow);
    pattern_free(setup->encoding_mark);
    for (size_t d = 0; d < MAX_DECODERS; d++)
        g_clear_pointer(&setup->dialects[d], dialect_free);
    g_clear_pointer(&setup->comparison, dialect_free);
    g_clear_pointer(&setup->stems, dialect_free);
    g_clear_pointer(&setup->extension_names, extension_names_free);
    g_clear_pointer(&setup->details, detail_rules_free);
    g_clear_pointer(&setup->platform, platform_free);
    decoder_clear(&setup->cpu);
    assemblers_clear(&setup->assemblers);
    roster_clear(&setup->roster);
    g_clear_pointer(&setup->isa, isa_free);
    *setup = (Setup){0};
}
