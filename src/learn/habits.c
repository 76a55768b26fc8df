#include "learn/habits.h"

#include "text/entry_match.h"
#include "text/instruction.h"

#include <string.h>

/* A comment follows a whole instruction, so cutting it takes away no operand. */
bool learn_has_no_comments(const Samples *samples) {
    size_t marked = 0;
    size_t maimed = 0;
    for (size_t i = 0; i < samples->all->len; i++) {
        const Sample *sample = sample_at(samples, i);
        Span body = text_body(samples->isa, sample->own_text);
        const char *rest = sample->own_text + body.size;
        if (!rest[strspn(rest, " ")])
            continue;
        marked++;
        maimed += !body.size || *rest != ' ' || strchr(",([", body.start[body.size - 1]) ||
                  (!memchr(body.start, ' ', body.size) && strchr(sample->readers[0].normal, ' '));
    }
    return 2 * maimed > marked;
}

/* What respelling leaves of each operand: its digits, and whether it starts with a letter. */
static size_t sketch_operands(const Isa *isa, const char *text, uint64_t *digits, bool *are_names) {
    Span mnemonic = text_mnemonic(isa, (Span){text, strlen(text)});
    size_t count = 0;
    for (const char *next = mnemonic.start + mnemonic.size; *next && count < MAX_OPERANDS;
         count++) {
        const char *end = operand_end(++next);
        are_names[count] = g_ascii_isalpha(next[strspn(next, "%$#@")]);
        for (digits[count] = 0; next < end; next++)
            digits[count] =
                g_ascii_isdigit(*next) ? digits[count] * 31 + (uint64_t)*next : digits[count];
    }
    return count;
}

static size_t likeness_of_operands(const Isa *isa, const char *one, const char *other) {
    uint64_t digits[2][MAX_OPERANDS];
    bool are_names[2][MAX_OPERANDS];
    size_t counts[] = {sketch_operands(isa, one, digits[0], are_names[0]),
                       sketch_operands(isa, other, digits[1], are_names[1])};
    size_t likeness = 0;
    for (size_t i = 0; counts[0] > 1 && i < MIN(counts[0], counts[1]); i++)
        likeness +=
            (size_t)2 * (digits[0][i] == digits[1][i]) + (are_names[0][i] == are_names[1][i]);
    return likeness;
}

OperandOrder learn_order(const Samples *samples, const Habits *habits) {
    g_autoptr(GString) text = g_string_new(NULL);
    OperandOrder best = ORDER_AS_IS;
    size_t most = 0;
    for (Habits tried = {habits->has_no_comments}; tried.order < ORDERS; tried.order++) {
        size_t likeness = 0;
        for (size_t i = 0; i < samples->all->len; i++) {
            const Sample *sample = sample_at(samples, i);
            habits_apply(&tried, samples->isa, sample->own_text, text);
            likeness += likeness_of_operands(samples->isa, text->str, sample->readers[0].normal);
        }
        best = likeness > most ? tried.order : best;
        most = MAX(most, tried.order == ORDER_AS_IS ? likeness + likeness / 20 : likeness);
    }
    return best;
}

static bool shows_number(const Samples *samples, const Sample *sample, uint64_t wanted) {
    Tokens tokens;
    tokens_split(NULL, sample->text, &tokens);
    uint64_t value = 0;
    for (size_t i = 0; i < tokens.count; i++)
        if (field_number(tokens.at[i], &value) &&
            !with_sign_at(value - wanted, isa_address_bits(samples->isa)))
            return true;
    return false;
}

/* Of those that fit as well as any, the first counts. An origin past the start, as on Arm, is a
 * multiple of the shortest instruction. */
Origin learn_origin_of_targets(const Samples *samples) {
    unsigned word = samples->isa->encoding.min_length;
    Origin origins[] = {{false}, {true}, {true, true}, {true, false, word > 1 ? 2 * word : 0}};
    size_t fits[G_N_ELEMENTS(origins)] = {0};
    for (size_t i = 0; i < samples->all->len; i++) {
        const Sample *sample = sample_at(samples, i);
        Site site = sample_site(sample);
        int64_t offset = 0;
        bool is_branch = relative_target(sample->readers[0].normal, &offset).size;
        for (size_t o = 0; is_branch && o < G_N_ELEMENTS(origins); o++)
            fits[o] += shows_number(samples, sample,
                                    site.address + (uint64_t)offset -
                                        (o ? origin_address(&origins[o], &site) : 0));
    }
    size_t best = 0;
    for (size_t o = 1; o < G_N_ELEMENTS(origins); o++)
        best = fits[o] > fits[best] + fits[best] / 8 ? o : best;
    return origins[best];
}
