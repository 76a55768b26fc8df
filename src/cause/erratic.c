#include "cause/erratic.h"

#include "base/error.h"
#include "cause/outcome.h"

#include <string.h>

/* Most real faults show in the first few neighbours, and then cost no more. */
enum { FIRST_NEIGHBOURS = 4, MOST_NEIGHBOURS = 12, FEWEST_NEIGHBOURS = 5, LONGEST_JUNK = 64 };

const char *erratic_phrase(Erratic erratic) {
    return erratic == ERRATIC_CHANGES ? "is not deterministic: the same bytes get different answers"
                                      : "garbles its text on scattered inputs";
}

/* Returns whether any answer changed. */
static bool ask_again(Diagnoser *diagnoser, const JudgedBatch *judged, size_t decoder,
                      Erratic *erratic) {
    bool has_changed = false;
    g_autoptr(GArray) inputs = input_array_new();
    g_autofree size_t *indexes = g_new0(size_t, judged->count + 1);
    for (size_t i = 0; i < judged->count; i++) {
        Verdict verdict = ruling_verdict(&judged_rulings(judged, i)[decoder]);
        indexes[inputs->len] = i;
        if (verdict != VERDICT_CORRECT && !verdict_is_failure(verdict))
            input_append(inputs, judged->evidence[i].input);
    }
    g_auto(Answers) again = {0};
    worker_set_ask(&diagnoser->judge->workers, decoder, inputs, &again);
    for (size_t i = 0; i < inputs->len; i++) {
        const DecoderEvidence *own = &judged->evidence[indexes[i]].of[decoder];
        if (again.at[i].kind > ANSWER_DECODED || (own->answer.length == again.at[i].length &&
                                                  g_str_equal(own->answer.text, again.at[i].text)))
            continue;
        erratic[indexes[i] * judged->decoders + decoder] = ERRATIC_CHANGES;
        warning("%s is not deterministic. Its answer must depend on the bytes alone, so reset its "
                "state and clear its buffers.",
                own->name);
        has_changed = true;
    }
    return has_changed;
}

/* Such a decoder may repeat a wrong answer by chance, so it is asked a few times more. */
static void find_changing(Diagnoser *diagnoser, const JudgedBatch *judged, size_t decoder,
                          Erratic *erratic) {
    enum { MORE_TRIES = 4 };
    bool has_changed = ask_again(diagnoser, judged, decoder, erratic);
    for (int i = 0; has_changed && i < MORE_TRIES; i++)
        ask_again(diagnoser, judged, decoder, erratic);
}

/* What follows a right text, or NULL. */
static const char *find_tail(Judge *judge, const JudgedBatch *judged, size_t index,
                             size_t decoder) {
    const Evidence *evidence = &judged->evidence[index];
    char text[TEXT_CAPACITY];
    Answer cut = evidence->of[decoder].answer;
    size_t size = g_strlcpy(text, cut.text, sizeof text);
    cut.text = text;
    for (size_t end = MIN(size, sizeof text); end-- > 1 && end + LONGEST_JUNK > size;) {
        text[end] = '\0';
        const char *normal = judge_normalise(judge, decoder, &cut, evidence->input.address);
        FOR_EACH_DECODER (d, judged_correct_readers(judged, index)) {
            if (g_str_equal(normal, evidence->of[d].normal))
                return evidence->of[decoder].answer.text + end;
        }
    }
    return NULL;
}

typedef struct {
    size_t index;
    bool is_senseless; /* a right text runs on into letters or signs */
    size_t first;      /* among the neighbours */
    size_t end;
} Suspect;

static bool starts_with(Span word, Span start) {
    return start.size && start.size <= word.size &&
           memcmp(word.start, start.start, start.size) == 0;
}

/* Flips from all over the instruction, which keep its length and its mnemonic, but for any junk on
 * that. */
static void add_neighbours(Diagnoser *diagnoser, const Evidence *evidence, size_t decoder,
                           size_t most, GArray *neighbours) {
    enum { STRIDE = 37 };
    const Answer *own = &evidence->of[decoder].answer;
    unsigned skipped = 8 * encoding_prefix_count(&diagnoser->isa->encoding, &evidence->input.bytes);
    unsigned bits = 8 * MIN(own->length, evidence->input.bytes.size);
    g_autoptr(GArray) flips = input_array_new();
    for (unsigned i = 0; skipped + i < bits && i < 3 * most; i++)
        input_append(flips, input_with(&evidence->input,
                                       bytes_flipped(evidence->input.bytes,
                                                     skipped + i * STRIDE % (bits - skipped))));
    g_auto(Answers) answers = {0};
    worker_set_ask(&diagnoser->judge->workers, decoder, flips, &answers);
    Span mnemonic = mnemonic_of(diagnoser->isa, own->text);
    for (size_t i = 0, kept = 0; i < flips->len && kept < most; i++) {
        if (answers.at[i].length == own->length &&
            starts_with(mnemonic, mnemonic_of(diagnoser->isa, answers.at[i].text))) {
            input_append(neighbours, *input_at(flips, i));
            kept++;
        }
    }
}

/* Keeps the suspects of whose neighbours few are wrong. */
static void keep_isolated(Diagnoser *diagnoser, const JudgedBatch *judged, size_t decoder,
                          size_t most, GArray *suspects) {
    g_autoptr(GArray) neighbours = input_array_new();
    Suspect *all = (Suspect *)suspects->data;
    for (size_t s = 0; s < suspects->len; s++) {
        all[s].first = neighbours->len;
        add_neighbours(diagnoser, &judged->evidence[all[s].index], decoder, most, neighbours);
        all[s].end = neighbours->len;
    }
    outcomes_learn(diagnoser, neighbours);
    guint kept = 0;
    for (size_t s = 0; s < suspects->len; s++) {
        size_t count = all[s].end - all[s].first;
        size_t wrong = 0;
        for (size_t i = all[s].first; i < all[s].end; i++)
            wrong += outcomes_of(diagnoser, input_at(neighbours, i))[decoder].verdict ==
                     VERDICT_WRONG_TEXT;
        if (most == FIRST_NEIGHBOURS
                ? 2 * wrong <= MAX(count, 2)
                : (count >= FEWEST_NEIGHBOURS || all[s].is_senseless) && 4 * wrong <= count)
            all[kept++] = all[s];
    }
    g_array_set_size(suspects, kept);
}

static void find_garbled(Diagnoser *diagnoser, const JudgedBatch *judged, size_t decoder,
                         Erratic *erratic) {
    g_autoptr(GArray) suspects = g_array_new(FALSE, FALSE, sizeof(Suspect));
    for (size_t i = 0; i < judged->count; i++) {
        const DecoderEvidence *own = &judged->evidence[i].of[decoder];
        if (erratic[i * judged->decoders + decoder] ||
            ruling_verdict(&judged_rulings(judged, i)[decoder]) != VERDICT_WRONG_TEXT)
            continue;
        const char *tail = find_tail(diagnoser->judge, judged, i, decoder);
        bool assembles = own->reassembled.size;
        if (tail || !assembles)
            g_array_append_vals(
                suspects,
                &(Suspect){i, tail && !assembles && strlen(tail) > 1 && !strchr(" ,", *tail)}, 1);
    }
    keep_isolated(diagnoser, judged, decoder, FIRST_NEIGHBOURS, suspects);
    keep_isolated(diagnoser, judged, decoder, MOST_NEIGHBOURS, suspects);
    for (size_t s = 0; s < suspects->len; s++)
        erratic[g_array_index(suspects, Suspect, s).index * judged->decoders + decoder] =
            ERRATIC_GARBLES;
}

Erratic *find_erratic(Diagnoser *diagnoser, const JudgedBatch *judged) {
    Erratic *erratic = g_new0(Erratic, judged->count * judged->decoders + 1);
    FOR_EACH_DECODER (d, diagnoser->judge->setup->under_test) {
        find_changing(diagnoser, judged, d, erratic);
        find_garbled(diagnoser, judged, d, erratic);
    }
    return erratic;
}
