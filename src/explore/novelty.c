#include "explore/novelty.h"

#include "base/random.h"
#include "text/format.h"

void novelty_of(const Isa *isa, size_t decoders, const AnswerTable *table, size_t index,
                const Bytes *input, Novelty *novelty) {
    unsigned longest = 0;
    DecoderSet failed = 0;
    novelty->joint = 0;
    for (size_t d = 0; d < decoders; d++) {
        const Answer *answer = &table->of[d].at[index];
        longest = MAX(longest, answer->length);
        failed |= answer_is_failure(answer) ? only_decoder(d) : 0;
        novelty->of[d] = answer->length ? hash_pair(d, format_hash(isa, answer->text)) : 0;
        novelty->joint = hash_pair(novelty->joint + answer->kind, novelty->of[d]);
    }
    FOR_EACH_DECODER (d, failed) {
        novelty->of[d] = hash_pair(d, novelty->joint);
    }
    novelty->decodes = longest || failed;
    /* An answer of only prefixes depends on the bytes after them. */
    bool is_cut = longest > encoding_prefix_count(&isa->encoding, input) && !failed;
    novelty->input = is_cut ? bytes_cut(input, longest) : *input;
}
