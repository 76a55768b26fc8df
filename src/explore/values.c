#include "explore/values.h"

#include "base/random.h"
#include "text/instruction.h"

/* A register counts by its number, since one decoder may show it with no name. */
static uint64_t value_of(const Term *term) {
    if (term->kind == TERM_NUMBER || term->value >= 0)
        return (uint64_t)term->value;
    uint64_t letters = 0;
    for (size_t i = 0; i < term->word.size; i++)
        letters = letters * 32 + (term->word.start[i] & 31);
    return ~letters;
}

uint64_t value_sum(const Isa *isa, const Answer *answer) {
    if (!answer->length)
        return 0;
    Instruction instruction;
    instruction_parse(isa, answer->text, &instruction);
    uint64_t sum = hash_pair(1, answer->length);
    for (size_t i = 0; i < instruction.term_count; i++)
        sum += hash_pair(0, value_of(&instruction.terms[i]));
    return sum;
}

uint64_t value_split(const Isa *isa, size_t decoders, const AnswerTable *table, size_t index,
                     const uint64_t *sums) {
    uint64_t changes[MAX_DECODERS];
    size_t count = 0;
    uint64_t split = 0;
    for (size_t d = 0; d < decoders; d++) {
        if (!sums[d])
            continue;
        changes[count] = value_sum(isa, &table->of[d].at[index]) - sums[d];
        size_t group = 0;
        while (changes[group] != changes[count])
            group++;
        split = split * MAX_DECODERS + group;
        count++;
    }
    return split;
}
