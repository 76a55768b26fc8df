#include "explore/traits.h"

#include "base/random.h"

/* More prefixes than these count only by their number. */
enum { MOST_TOLD_APART = 2 };

static uint64_t hash_of_prefixes(const Encoding *encoding, const Bytes *instruction) {
    unsigned count = encoding_prefix_count(encoding, instruction);
    uint64_t hash = count;
    for (unsigned i = 0; count <= MOST_TOLD_APART && i < count; i++)
        hash = hash_pair(hash, encoding->prefixes[instruction->at[i]].plainest);
    return hash;
}

/* Who accepts the input, and who takes all of it. */
static uint64_t hash_of_acceptance(size_t decoders, const AnswerTable *table, size_t index,
                                   const Bytes *instruction, const Outline *outlines) {
    uint64_t hash = 0;
    for (size_t d = 0; d < decoders; d++) {
        const Answer *answer = &table->of[d].at[index];
        hash = hash_pair(hash, 4U * answer->kind + 2U * (outlines[d].whole != 0) +
                                   (answer->length == instruction->size));
    }
    return hash;
}

Traits traits_of(const Isa *isa, size_t decoders, const AnswerTable *table, size_t index,
                 const Bytes *instruction, const Outline *outlines, uint64_t variation) {
    const Encoding *encoding = &isa->encoding;
    Traits traits = {0};
    uint64_t addresses = 0;
    uint64_t words = 0;
    const Outline *last = NULL;
    const Outline *first = NULL;
    for (const Outline *own = outlines; own < outlines + decoders; own++) {
        addresses = hash_pair(addresses, own->address);
        words = hash_pair(words, 2 * own->prefixes + (own->address != 0));
        if (!own->whole)
            continue;
        /* Two texts that have not met before. */
        if (last)
            traits.at[traits.count++] = hash_pair(last->whole + (uint64_t)(last - outlines),
                                                  own->whole + (uint64_t)(own - outlines));
        first = first ? first : own;
        last = own;
    }
    uint64_t prefixes = hash_of_prefixes(encoding, instruction);
    uint64_t acceptance = hash_of_acceptance(decoders, table, index, instruction, outlines);
    uint64_t setting = hash_pair(hash_pair(prefixes, acceptance), variation);
    const FieldLayout *layout = encoding_layout(encoding, instruction);
    uint64_t kind =
        layout ? (uint64_t)(layout - (const FieldLayout *)encoding->layouts->data) + 1 : 0;
    traits.at[traits.count++] = hash_pair(hash_pair(setting, kind), addresses);
    uint64_t form = 0;
    if (first)
        form = prefixes || variation ? first->family : first->whole;
    traits.at[traits.count++] = hash_pair(hash_pair(setting + kind, form), words);
    return traits;
}
