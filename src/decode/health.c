#include "decode/health.h"

#include "base/error.h"

#include <stdatomic.h>

enum { MOST_REMEMBERED = 32, MOST_WITNESSES = 5, FEWEST_OFFERED = 200 };

/* A decoder is broken once so many inputs have failed, if they are one in so many. A hang costs
 * thousands of times as much as a crash. */
static const struct {
    size_t fewest;
    uint64_t one_in;
} limits[] = {[ANSWER_CRASHED] = {MOST_REMEMBERED, 10}, [ANSWER_HUNG] = {5, 500}};

typedef struct {
    Input input;
    Answer answer;
} Failure;

struct Health {
    char *decoder;
    GMutex lock;
    atomic_bool is_broken;
    atomic_bool is_closed;
    atomic_size_t remembered;
    _Atomic uint64_t offered;
    _Atomic uint64_t answered;
    Failure first[MOST_REMEMBERED];
    uint64_t failures[ANSWER_HUNG + 1];
    uint64_t unrepeatable;
    const char *unrepeatable_words;
    GStringChunk *texts;
};

Health *health_new(const char *decoder) {
    Health *health = g_new0(Health, 1);
    health->decoder = g_strdup(decoder);
    health->texts = g_string_chunk_new(1 << 10);
    g_mutex_init(&health->lock);
    return health;
}

void health_free(Health *health) {
    g_mutex_clear(&health->lock);
    g_string_chunk_free(health->texts);
    g_free(health->decoder);
    g_free(health);
}

void health_note_offer(Health *health, size_t count) {
    if (health)
        health->offered += count;
}

void health_note_answers(Health *health, size_t count) {
    if (health)
        health->answered += count;
}

/* An entry is whole before it is counted, so readers need no lock. */
static const Failure *find_failure(const Health *health, const Input *input) {
    for (size_t i = 0; i < health->remembered; i++)
        if (input_equal(&health->first[i].input, input))
            return &health->first[i];
    return NULL;
}

static const char *verb_of(AnswerKind kind) {
    return kind == ANSWER_HUNG ? "hangs" : "crashes";
}

void health_note_failure(Health *health, const Input *input, const Answer *answer) {
    if (!health)
        return;
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&health->lock);
    if (health->is_closed || health->is_broken || find_failure(health, input))
        return;
    uint64_t count = ++health->failures[answer->kind];
    if (count == 1)
        note("%s %s on %s: %s", health->decoder, verb_of(answer->kind), input_text(input).text,
             answer->text);
    if (health->remembered < MOST_REMEMBERED) {
        health->first[health->remembered] = (Failure){
            *input, {g_string_chunk_insert(health->texts, answer->text), .kind = answer->kind}};
        health->remembered++;
    }
    uint64_t asked =
        health->answered + health->failures[ANSWER_CRASHED] + health->failures[ANSWER_HUNG];
    health->is_broken = count >= limits[answer->kind].fewest && health->offered >= FEWEST_OFFERED &&
                        count * limits[answer->kind].one_in >= asked;
    if (health->is_broken)
        note("%s %s on %" G_GUINT64_FORMAT " of %" G_GUINT64_FORMAT
             " inputs, so it is asked no more.",
             health->decoder, verb_of(answer->kind), count, asked);
}

void health_note_unrepeatable(Health *health, const char *words) {
    if (!health)
        return;
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&health->lock);
    if (health->unrepeatable++)
        return;
    health->unrepeatable_words = g_string_chunk_insert(health->texts, words);
    note("%s crashed, but no one input makes it do so: %s", health->decoder, words);
}

void health_close(Health *health) {
    if (health)
        health->is_closed = true;
}

bool health_is_broken(const Health *health) {
    return health && health->is_broken;
}

bool health_knows_answer(Health *health, const Input *input, Answer *answer) {
    if (!health || !health->remembered)
        return false;
    const Failure *failure = find_failure(health, input);
    *answer = failure ? failure->answer : (Answer){.text = "", .kind = ANSWER_NOT_ASKED};
    return health->is_broken || answer->kind == ANSWER_HUNG;
}

void health_append_witnesses(Health *health, GArray *inputs) {
    for (size_t i = 0; health && i < MIN(health->remembered, MOST_WITNESSES); i++)
        input_append(inputs, health->first[i].input);
}

uint64_t health_unrepeatable(Health *health, const char **words) {
    if (!health)
        return 0;
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&health->lock);
    *words = health->unrepeatable_words;
    return health->unrepeatable;
}
