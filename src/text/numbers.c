#include "text/numbers.h"

#include <string.h>

bool numbers_equal(const Term *one, const Term *other) {
    unsigned bits = MAX(one->bits, other->bits);
    return !(((uint64_t)one->value ^ (uint64_t)other->value) << (bits ? 64 - bits : 0));
}

/* What stands between two terms, or after the last. */
static Span gap_before(const Instruction *instruction, const char *text, size_t index) {
    const Term *last = index ? &instruction->terms[index - 1] : NULL;
    const char *start = last ? last->word.start + last->word.size : text;
    return (Span){start, index < instruction->term_count
                             ? (size_t)(instruction->terms[index].word.start - start)
                             : strlen(start)};
}

bool texts_differ_only_in_signs(const Isa *isa, const char *one, const char *other) {
    size_t same = 0;
    while (one[same] && one[same] == other[same])
        same++;
    if (one[same] != '-' && other[same] != '-')
        return one[same] == other[same];
    Instruction first;
    Instruction second;
    instruction_parse(isa, one, &first);
    instruction_parse(isa, other, &second);
    bool are_equal = first.term_count == second.term_count;
    for (size_t i = 0; are_equal && i <= first.term_count; i++) {
        const Term *left = &first.terms[i];
        const Term *right = &second.terms[i];
        are_equal = span_equal(gap_before(&first, one, i), gap_before(&second, other, i)) &&
                    (i == first.term_count || span_equal(left->word, right->word) ||
                     (left->kind == TERM_NUMBER && right->kind == TERM_NUMBER &&
                      left->role == right->role && numbers_equal(left, right)));
    }
    return are_equal;
}

static bool numbers_conflict_in_sign(const Isa *isa, Term one, Term other) {
    /* A register that is wider than an address holds narrower elements. */
    unsigned bits = MAX(one.bits, other.bits);
    one.bits = other.bits = bits ? MIN(bits, isa_address_bits(isa)) : isa_address_bits(isa);
    return one.kind == TERM_NUMBER && other.kind == TERM_NUMBER &&
           (one.value < 0) != (other.value < 0) && !numbers_equal(&one, &other);
}

bool texts_conflict_in_a_sign(const Isa *isa, const char *one, const char *other) {
    if (!strchr(one, '-') == !strchr(other, '-'))
        return false;
    Instruction first;
    Instruction second;
    instruction_parse(isa, one, &first);
    instruction_parse(isa, other, &second);
    bool conflicts = false;
    for (size_t i = 0; first.term_count == second.term_count && i < first.term_count; i++) {
        if (!span_equal(gap_before(&first, one, i), gap_before(&second, other, i)))
            return false;
        conflicts |= numbers_conflict_in_sign(isa, first.terms[i], second.terms[i]);
    }
    return conflicts;
}
