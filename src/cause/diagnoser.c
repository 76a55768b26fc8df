#include "cause/diagnoser.h"

#include <stdio.h>

enum { CACHE_LIMIT = 1 << 16 };

Diagnoser diagnoser_new(Judge *judge) {
    return (Diagnoser){judge, judge->setup->isa,
                       g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                       g_hash_table_new_full(NULL, NULL, NULL, g_free),
                       g_hash_table_new_full(NULL, NULL, NULL, g_free)};
}

void diagnoser_clear(Diagnoser *diagnoser) {
    g_hash_table_unref(diagnoser->stems);
    g_hash_table_unref(diagnoser->outcomes);
    g_hash_table_unref(diagnoser->scoped);
}

void diagnoser_tidy(Diagnoser *diagnoser) {
    if (g_hash_table_size(diagnoser->scoped) > CACHE_LIMIT)
        g_hash_table_remove_all(diagnoser->scoped);
    if (g_hash_table_size(diagnoser->outcomes) > CACHE_LIMIT) {
        g_hash_table_remove_all(diagnoser->outcomes);
        g_hash_table_remove_all(diagnoser->stems);
    }
}

const char *stem_of(Diagnoser *diagnoser, const char *text) {
    Span span = mnemonic_of(diagnoser->isa, text);
    char mnemonic[NAME_CAPACITY] = "";
    for (size_t i = 0; i < MIN(span.size, sizeof mnemonic - 1); i++)
        mnemonic[i] = g_ascii_tolower(span.start[i]);
    char *stem = g_hash_table_lookup(diagnoser->stems, mnemonic);
    if (!stem) {
        GString *respelt = g_string_new(mnemonic);
        dialect_respell(diagnoser->judge->setup->stems, respelt, 0, 0);
        stem = g_string_free(g_string_truncate(respelt, NAME_CAPACITY - 1), FALSE);
        g_hash_table_insert(diagnoser->stems, g_strdup(mnemonic), stem);
    }
    return stem;
}

void texts_compare(Diagnoser *diagnoser, const char *seen, const char *right,
                   Difference *difference) {
    char texts[2][TEXT_CAPACITY];
    Instruction instructions[2];
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_strlcpy(texts[i], judge_comparable(diagnoser->judge, i ? right : seen), sizeof texts[i]);
        instruction_parse(diagnoser->isa, texts[i], &instructions[i]);
    }
    bool share_stem = g_str_equal(stem_of(diagnoser, texts[0]), stem_of(diagnoser, texts[1])) ||
                      g_str_equal(stem_of(diagnoser, seen), stem_of(diagnoser, right));
    instructions_compare(&instructions[0], &instructions[1], share_stem, difference);
}
