#include "gate/changes.h"

enum { BATCH_SIZE = 32768 };

static void append_questions(const Encoding *encoding, const GArray *list, size_t place,
                             GArray *questions) {
    const StoredAnswer *stored = stored_at(list, place);
    g_array_append_vals(questions, &(Change){*stored, place}, 1);
    for (uint64_t rest = stored->rejected_flips; rest; rest &= rest - 1) {
        Input flipped = stored_flip(encoding, &stored->input, (unsigned)__builtin_ctzll(rest));
        g_array_append_vals(
            questions, &(Change){{flipped, .verdict = VERDICT_CORRECT}, place, rest & -rest}, 1);
    }
}

/* `same` holds the Changes whose texts are as they were. */
static void find_changed_details(WorkerSet *workers, size_t decoder, const GArray *same,
                                 GArray *changes) {
    const Change *asked = (const Change *)same->data;
    bool gives_details = workers->roster->at[decoder].gives_details;
    g_autoptr(GArray) inputs = input_array_new();
    for (size_t i = 0; gives_details && i < same->len; i++)
        input_append(inputs, asked[i].before.input);
    g_auto(Answers) answers = {0};
    worker_set_ask_details(workers, decoder, inputs, &answers);
    for (size_t i = 0; i < same->len; i++)
        if (!gives_details ||
            !g_str_equal(asked[i].before.details, details_to_store(&answers.at[i])))
            g_array_append_val(changes, asked[i]);
}

GArray *find_changes(const Isa *isa, WorkerSet *workers, size_t decoder, const GArray *list,
                     bool with_details, uint64_t *replayed) {
    GArray *changes = g_array_new(FALSE, FALSE, sizeof(Change));
    g_autoptr(GArray) questions = g_array_new(FALSE, FALSE, sizeof(Change));
    g_autoptr(GArray) inputs = input_array_new();
    g_auto(Answers) answers = {0};
    for (size_t next = 0; next < list->len;) {
        g_array_set_size(questions, 0);
        while (next < list->len && questions->len < BATCH_SIZE)
            append_questions(&isa->encoding, list, next++, questions);
        const Change *asked = (const Change *)questions->data;
        g_array_set_size(inputs, questions->len);
        for (size_t i = 0; i < questions->len; i++)
            *input_at(inputs, i) = asked[i].before.input;
        worker_set_ask(workers, decoder, inputs, &answers);
        g_autoptr(GArray) same = g_array_new(FALSE, FALSE, sizeof(Change));
        for (size_t i = 0; i < questions->len; i++) {
            if (answers.at[i].kind == ANSWER_NOT_ASKED)
                continue;
            ++*replayed;
            if (!stored_answer_is(&asked[i].before, &answers.at[i]))
                g_array_append_val(changes, asked[i]);
            else if (with_details && asked[i].before.details)
                g_array_append_val(same, asked[i]);
        }
        find_changed_details(workers, decoder, same, changes);
    }
    return changes;
}

/* The rejection may even pass for right, if no other decoder has the instruction. */
static bool is_lost(const StoredAnswer *before, const StoredAnswer *after) {
    bool was_misread =
        before->verdict == VERDICT_WRONG_TEXT || before->verdict == VERDICT_WRONG_LENGTH;
    return before->text && !after->text &&
           (before->verdict == VERDICT_CORRECT ||
            (was_misread && after->verdict != VERDICT_CORRECT));
}

ChangeKind change_kind(const StoredAnswer *before, const StoredAnswer *after) {
    bool was_correct = before->verdict == VERDICT_CORRECT;
    bool is_correct = after->verdict == VERDICT_CORRECT;
    if (is_lost(before, after) || verdict_is_failure(after->verdict) ||
        (was_correct && !is_correct) ||
        (verdict_blames(after->verdict) && !verdict_blames(before->verdict)))
        return CHANGE_WORSE;
    if (!before->text && after->text && !verdict_blames(before->verdict))
        return CHANGE_ADDED;
    if (is_correct)
        return was_correct ? CHANGE_RESPELT : CHANGE_FIXED;
    return CHANGE_OTHERWISE;
}
