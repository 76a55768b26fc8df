/* A decoder that stops after a prefix has no say on the text: libopcodes shows `rex` for
 * 406741d0042500000000. It has one on the rest of the bytes. If every reader gives the rest the
 * same text as the whole, the prefix does not matter, and who is right there is right here. */
#include "evidence/gather.h"
#include "verdict/decide.h"

/* 0 if there is none, or no dispute. */
static unsigned lone_prefix_size(const JudgedBatch *judged, size_t index) {
    const Evidence *evidence = &judged->evidence[index];
    bool is_undecided = false;
    unsigned size = 0;
    for (size_t d = 0; d < judged->decoders; d++) {
        is_undecided |= judged_rulings(judged, index)[d].ground == GROUND_TEXTS_UNDECIDED;
        size = evidence->of[d].lone_prefix ? MAX(size, evidence->of[d].answer.length) : size;
    }
    return is_undecided && size < evidence->input.bytes.size ? size : 0;
}

GArray *rests_of_disputes(const JudgedBatch *judged) {
    GArray *rests = input_array_new();
    for (size_t i = 0; i < judged->count; i++) {
        const Input *input = &judged->evidence[i].input;
        unsigned skipped = lone_prefix_size(judged, i);
        if (skipped)
            input_append(rests, input_with(input, bytes_from(input->bytes.at + skipped,
                                                             input->bytes.size - skipped)));
    }
    return rests;
}

void rests_take_rulings(const Judge *judge, JudgedBatch *judged, const JudgedBatch *rests) {
    for (size_t i = 0, next = 0; i < judged->count; i++) {
        if (!lone_prefix_size(judged, i))
            continue;
        Evidence *evidence = &judged->evidence[i];
        bool is_same = true;
        FOR_EACH_DECODER (d, evidence->readers) {
            is_same &= g_strcmp0(evidence->of[d].normal, rests->evidence[next].of[d].normal) == 0;
        }
        evidence->right_on_rest = is_same ? judged_correct_readers(rests, next) : 0;
        decide(&judge->setup->families, evidence, judged_rulings(judged, i));
        next++;
    }
}
