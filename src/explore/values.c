#include "explore/values.h"

#include "base/random.h"
#include "text/ascii.h"
#include "text/fields.h"

/* A register counts by its number, since one decoder may show it with no name. Every mutant comes
 * here, so its text is only split into fields: parsing it would cost 2% of a run. */
static uint64_t value_of(Span field) {
    uint64_t value = 0;
    if (field_number(field, &value))
        return value;
    bool has_digits = false;
    uint64_t letters = 0;
    for (size_t i = 0; i < field.size && !(has_digits && field.start[i] == '.'); i++) {
        char next = field.start[i];
        has_digits |= ascii_is_digit(next);
        value = ascii_is_digit(next) ? value * 10 + (uint64_t)(next - '0') : value;
        letters = ascii_is_letter(next) ? letters * 32 + (next & 31) : letters;
    }
    return has_digits ? value : ~letters;
}

uint64_t value_sum(const Isa *isa, const Answer *answer) {
    if (!answer->length)
        return 0;
    Fields fields;
    fields_split(text_body(isa, answer->text), &fields);
    uint64_t sum = hash_pair(1, answer->length);
    for (size_t i = 1; i < fields.count; i++)
        sum += hash_pair(0, value_of(fields.at[i]));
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
