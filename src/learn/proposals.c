#include "learn/proposals.h"

#include <inttypes.h>
#include <string.h>

static void proposal_free(void *proposal) {
    g_free(((Proposal *)proposal)->source);
    g_free(proposal);
}

GHashTable *proposals_new(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, NULL, proposal_free);
}

void proposals_add(GHashTable *proposals, const Sample *sample, const Proposal *proposal) {
    Proposal *known = g_hash_table_lookup(proposals, proposal->source);
    if (!known) {
        known = g_memdup2(proposal, sizeof *proposal);
        known->source = g_strdup(proposal->source);
        g_hash_table_insert(proposals, known->source, known);
    }
    /* Whole operands have been checked, which the same words as a difference have not. */
    known->change = proposal->change == CHANGE_OF_OPERANDS ? proposal->change : known->change;
    known->votes += known->last_voter != sample;
    known->last_voter = sample;
}

/* With and without the mark before it, which may be part of the form, as in $ff. */
static void propose_hex(const Sample *sample, Span word, uint64_t value, GHashTable *proposals) {
    enum { LONGEST_PREFIX = 4 };
    g_autofree char *digits = g_strdup_printf("%" PRIx64, value);
    const char *start = g_strrstr_len(word.start, (gssize)word.size, digits);
    if (!start || value < 10)
        return;
    Span suffix = {start + strlen(digits),
                   word.size - (size_t)(start - word.start) - strlen(digits)};
    while (start > word.start && start[-1] == '0')
        start--;
    if (suffix.size > 1 || start - word.start > LONGEST_PREFIX ||
        (suffix.size && g_ascii_isxdigit(*suffix.start)) ||
        (start > word.start && g_ascii_isxdigit(start[-1])))
        return;
    for (size_t marks = 0; marks <= !strchr(" ,-+([{`", word.start[-1]); marks++) {
        g_autofree char *source =
            g_strdup_printf("`%.*sHEX%.*s` => `0xHEX`", (int)(start - word.start) + (int)marks,
                            word.start - marks, (int)suffix.size, suffix.start);
        proposals_add(proposals, sample,
                      &(Proposal){source, CHANGE_OF_NOTATION, .is_harmless = true, .parts = 1,
                                  .size = 1 + marks});
    }
}

void propose_number_forms(const Samples *samples, const Sample *sample, GHashTable *proposals) {
    Tokens own;
    tokens_split(samples->isa, sample->text, &own);
    for (size_t t = 0; t < sample->target_count; t++) {
        Tokens target;
        tokens_split(NULL, sample->targets[t].text, &target);
        for (size_t j = 0; j < target.count; j++) {
            uint64_t value = 0;
            if (token_kind(target.ids[j]) != TOKEN_NUMBER || !field_number(target.at[j], &value))
                continue;
            for (size_t i = 0; i < own.count; i++) {
                bool is_negative = *own.at[i].start == '-';
                if (own.operands[i] && token_kind(own.ids[i]) != TOKEN_MARK)
                    propose_hex(sample,
                                (Span){own.at[i].start + is_negative, own.at[i].size - is_negative},
                                is_negative ? 0 - value : value, proposals);
            }
        }
    }
}
