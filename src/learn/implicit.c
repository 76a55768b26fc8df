#include "learn/implicit.h"

#include "text/entry_match.h"
#include "text/instruction.h"

#include <string.h>

typedef struct {
    Span prefixes;
    Span mnemonic;
    Span at[MAX_OPERANDS];
    size_t count;
} Operands;

static Operands operands_of(const Isa *isa, const char *text) {
    Operands all = {.mnemonic = text_mnemonic(isa, (Span){text, strlen(text)})};
    all.prefixes = (Span){text, (size_t)(all.mnemonic.start - text)};
    const char *next = all.mnemonic.start + all.mnemonic.size;
    while (*next && all.count < MAX_OPERANDS) {
        const char *start = next + 1;
        next = operand_end(start);
        all.at[all.count++] = (Span){start, (size_t)(next - start)};
    }
    return all;
}

/* Gives each operand of `longer` the number of the one in `shorter` that it repeats, or 0. Returns
 * whether all of those stand in it, in order. */
static bool pair_operands(const Operands *shorter, const Operands *longer, size_t *numbers) {
    size_t next = 0;
    for (size_t i = 0; i < longer->count; i++) {
        bool is_next = next < shorter->count && span_equal(shorter->at[next], longer->at[i]);
        numbers[i] = is_next ? ++next : 0;
        for (size_t j = 0; !numbers[i] && j < shorter->count; j++)
            numbers[i] = span_equal(shorter->at[j], longer->at[i]) ? j + 1 : 0;
    }
    return next == shorter->count;
}

/* How many operands of a decoder's text change with the flip of some bit. */
static size_t count_encoded(const Samples *samples, const Sample *sample, size_t decoder) {
    const Encoding *encoding = &samples->isa->encoding;
    Bytes padded = encoding_padded(encoding, bytes_cut(&sample->input.bytes, sample->length));
    g_autoptr(GArray) inputs = g_array_append_vals(bytes_array_new(), &padded, 1);
    for (unsigned bit = 8 * encoding_prefix_count(encoding, &padded); bit < 8 * sample->length;
         bit++) {
        Bytes flipped = bytes_flipped(padded, bit);
        g_array_append_val(inputs, flipped);
    }
    g_auto(Answers) answers = {0};
    worker_set_ask_bytes(&samples->judge->workers, decoder, inputs, &answers);
    Operands base = operands_of(samples->isa, answers.at[0].text);
    unsigned changing = 0;
    for (size_t i = 1; i < inputs->len; i++) {
        Operands other = operands_of(samples->isa, answers.at[i].text);
        if (other.count != base.count || !span_equal(other.mnemonic, base.mnemonic))
            continue;
        unsigned changed = 0;
        for (size_t k = 0; k < base.count; k++)
            changed |= span_equal(base.at[k], other.at[k]) ? 0 : 1U << k;
        changing |= changed & (changed - 1) ? 0 : changed;
    }
    return (size_t)__builtin_popcount(changing);
}

/* A missing operand may well be 0 in every sample. */
static bool is_implicit(const Samples *samples, const Sample *sample, bool drops) {
    size_t own = count_encoded(samples, sample, samples->decoder);
    size_t most = 0;
    for (size_t r = 0; r < sample->reader_count; r++) {
        size_t count = count_encoded(samples, sample, sample->readers[r].decoder);
        most = MAX(most, count);
    }
    return drops ? own <= most : own >= most;
}

/* With no numbers, each operand is a slot. */
static void append_side(GString *source, const Operands *side, const size_t *numbers) {
    g_string_append_len(source, side->mnemonic.start, (gssize)side->mnemonic.size);
    for (size_t i = 0; i < side->count; i++) {
        g_string_append_c(source, i ? ',' : ' ');
        if (!numbers || numbers[i])
            g_string_append_printf(source, "OP%zu", numbers ? numbers[i] : i + 1);
        else
            g_string_append_len(source, side->at[i].start, (gssize)side->at[i].size);
    }
}

void propose_implicit_operands(const Samples *samples, const Sample *sample,
                               GHashTable *proposals) {
    Operands own = operands_of(samples->isa, sample->text);
    Tokens head;
    tokens_split(NULL, own.mnemonic.start, &head);
    for (size_t t = 0; head.count && t < sample->target_count; t++) {
        Operands other = operands_of(samples->isa, sample->targets[t].text);
        bool drops = own.count > other.count;
        size_t numbers[MAX_OPERANDS];
        if (own.count == other.count ||
            (!span_equal(own.mnemonic, other.mnemonic) && samples_know(samples, *head.ids, true)) ||
            !pair_operands(drops ? &other : &own, drops ? &own : &other, numbers) ||
            !is_implicit(samples, sample, drops))
            continue;
        g_autoptr(GString) source = g_string_new("^`");
        append_side(source, &own, drops ? numbers : NULL);
        g_string_append(source, "`$ => `");
        /* The operands may say what a prefix does. */
        if (!own.prefixes.size && drops)
            g_string_append_len(source, other.prefixes.start, (gssize)other.prefixes.size);
        append_side(source, &other, drops ? NULL : numbers);
        proposals_add(proposals, sample,
                      &(Proposal){g_string_append_c(source, '`')->str, CHANGE_OF_OPERANDS,
                                  *head.ids, .parts = 1, .size = 1});
    }
}
