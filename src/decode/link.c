#include "decode/link.h"

#include "base/error.h"
#include "base/process.h"
#include "base/text_file.h"
#include "base/words.h"
#include "decode/last_words.h"
#include "decode/worker_process.h"
#include "text/fields.h"

#include <string.h>

G_STATIC_ASSERT(sizeof(WorkerInput) == sizeof(Bytes) && (int)WORKER_INPUT_LIMIT == (int)MAX_BYTES);

struct Link {
    WorkerProcess worker;
    double timeout_seconds;
    bool is_probing;
};

Link *link_open(const Decoder *decoder, double timeout_seconds) {
    Link *link = g_new(Link, 1);
    *link = (Link){worker_process_new(decoder), timeout_seconds};
    return link;
}

void link_close(Link *link) {
    worker_process_clear(&link->worker);
    g_free(link);
}

const char *decoder_unknown_word(const Decoder *decoder, const char *list) {
    g_auto(GStrv) words = split_at(list, ", ");
    for (char **word = words; *word; word++) {
        g_autofree char *mention = g_strdup_printf("'%s'", *word);
        if (strstr(decoder->first_words, mention))
            return g_intern_string(*word);
    }
    return NULL;
}

bool link_probe(Decoder *decoder, GError **error) {
    WorkerProcess worker = worker_process_new(decoder);
    WorkerGreeting greeting;
    bool works = worker_process_start(&worker, &greeting, error);
    decoder->first_words = works ? last_words(&worker.log) : NULL;
    worker_process_clear(&worker);
    const char *unknown = works ? decoder_unknown_word(decoder, decoder->users_words) : NULL;
    if (unknown)
        return fail(error, "the decoder '%s' does not know '%s'. Check --decoder-option.",
                    decoder->name, unknown);
    if (!works)
        return false;
    decoder->gives_details = greeting.gives_details;
    decoder->names_extensions = greeting.names_extensions;
    if (!decoder->version)
        decoder->version =
            g_strdup(text_make_printable(greeting.message, strlen(greeting.message)));
    decoder->takes_address = greeting.takes_address;
    decoder->takes_context = greeting.takes_context;
    decoder->marks_unpredictable = greeting.marks_unpredictable;
    return true;
}

/* Checks every offset, because a decoder that corrupts memory can reach the batch. */
static void take_replies(const WorkerBatch *batch, uint32_t first, uint32_t end, Answer *answers,
                         GStringChunk *chunk) {
    size_t used = MIN(batch->text_used, sizeof batch->texts);
    const char *texts = g_string_chunk_insert_len(chunk, batch->texts, (gssize)used);
    for (uint32_t i = first; i < end; i++) {
        WorkerReply reply = batch->replies[i];
        if (reply.length)
            answers[i] = (Answer){texts + MIN(reply.text_start, used), reply.length, ANSWER_DECODED,
                                  reply.is_unpredictable != 0};
        else
            answers[i] = (Answer){.text = "", .kind = ANSWER_REJECTED};
    }
}

static char *describe_failure(const Link *link, RequestOutcome outcome) {
    if (outcome == REQUEST_BLOATED)
        return g_strdup_printf("it took more than %zu MiB of memory",
                               worker_process_memory_mib(&link->worker));
    if (outcome != REQUEST_CRASHED)
        return g_strdup_printf("it gave no answer in %g s", link->timeout_seconds);
    g_autofree char *ending = process_describe(link->worker.wait_status);
    g_autofree char *log = last_words(&link->worker.log);
    return g_strdup_printf("it ended with %s%s%s", ending, *log ? ": " : "", log);
}

static Answer answer_of_failure(const Link *link, RequestOutcome outcome, GStringChunk *chunk) {
    g_autofree char *text = describe_failure(link, outcome);
    bool is_hang = outcome == REQUEST_HUNG || outcome == REQUEST_HALTED;
    return (Answer){.text = g_string_chunk_insert(chunk, text),
                    .kind = is_hang ? ANSWER_HUNG : ANSWER_CRASHED};
}

static Input input_in(const WorkerBatch *batch, uint32_t index) {
    Input input = {0};
    memcpy(&input.bytes, &batch->inputs[index], sizeof input.bytes);
    if (batch->has_placements) {
        memcpy(&input.after, &batch->placements[index].after, sizeof input.after);
        input.address = batch->placements[index].address;
    }
    return input;
}

static void respell_answers(const Link *link, uint32_t count, Answer *answers,
                            GStringChunk *chunk) {
    const OwnDialect *own = link->worker.decoder->own_dialect;
    if (!own || link->worker.batch->wants_extensions || link->worker.batch->wants_details)
        return;
    g_autoptr(GString) text = g_string_sized_new(TEXT_CAPACITY);
    for (uint32_t i = 0; i < count; i++) {
        Answer *answer = &answers[i];
        if (!answer->length)
            continue;
        Input input = input_in(link->worker.batch, i);
        answer->own_text = answer->text;
        own_dialect_apply(own, answer->text, &(Site){answer->length, input.address, &input.bytes},
                          text, NULL);
        answer->text = g_string_chunk_insert_len(chunk, text->str, (gssize)text->len);
        if (!text->len)
            *answer = (Answer){.text = "", .kind = ANSWER_REJECTED, .own_text = answer->own_text};
    }
}

/* The search for the input that made a decoder fail. */
typedef struct {
    bool singly;
    int failures;           /* in a row, with the next input unanswered */
    char *first_words;      /* of the first of those, if it was the decoder's own crash */
    GPtrArray *unexplained; /* the words of crashes that did not come again */
} Culprit;

static void note_outcome(const Link *link, RequestOutcome outcome, Culprit *culprit) {
    bool failed = outcome != REQUEST_ANSWERED;
    if (outcome == REQUEST_CRASHED && !culprit->failures &&
        !worker_process_was_disturbed(&link->worker, outcome))
        culprit->first_words = describe_failure(link, outcome);
    if (!failed && culprit->first_words)
        g_ptr_array_add(culprit->unexplained, g_steal_pointer(&culprit->first_words));
    culprit->failures = failed ? culprit->failures + 1 : 0;
    culprit->singly |= failed;
}

/* A command that buffers has crashed before, on an earlier input's turn. */
static void close_case(const Link *link, Culprit *culprit) {
    if (culprit->unexplained->len && decoder_setting(link->worker.decoder, "command"))
        g_ptr_array_remove_index(culprit->unexplained, culprit->unexplained->len - 1);
    g_clear_pointer(&culprit->first_words, g_free);
    culprit->failures = 0;
    culprit->singly = false;
}

/* A failure counts only if the input causes it again by itself, in a fresh process: the first may
 * have leaked, or been killed. One that looks like an outsider's doing must come many times.
 * A command that buffers fails on a later input than its first unanswered one, so inputs go singly
 * until the culprit is found. */
static void decode_batch(Link *link, uint32_t count, Answer *answers, GStringChunk *chunk) {
    WorkerProcess *worker = &link->worker;
    Health *health = worker->decoder->health;
    /* Probes crowd around a fault, so they say nothing of its share. */
    Health *counting = link->is_probing ? NULL : health;
    g_autoptr(GPtrArray) unexplained = g_ptr_array_new_with_free_func(g_free);
    Culprit culprit = {.unexplained = unexplained};
    health_note_offer(counting, count);
    uint32_t next = 0;
    while (next < count && !health_is_broken(health)) {
        uint32_t end = culprit.singly ? next + 1 : count;
        RequestOutcome outcome = worker_process_ask(worker, next, end, link->timeout_seconds);
        if (outcome == REQUEST_GIVEN_UP)
            break;
        uint32_t answered = worker->batch->answered;
        answered = outcome == REQUEST_ANSWERED ? end : CLAMP(answered, next, end - 1);
        take_replies(worker->batch, next, answered, answers, chunk);
        health_note_answers(counting, answered - next);
        next = answered;
        note_outcome(link, outcome, &culprit);
        if (culprit.failures >
            (worker_process_was_disturbed(worker, outcome) ? PROCESS_MOST_TRIES : 1)) {
            Input input = input_in(worker->batch, next);
            answers[next] = answer_of_failure(link, outcome, chunk);
            health_note_failure(counting, &input, &answers[next++]);
            close_case(link, &culprit);
        }
    }
    for (size_t i = 0; next == count && i < unexplained->len; i++)
        health_note_unrepeatable(health, unexplained->pdata[i]);
    g_free(culprit.first_words);
    AnswerKind rest = health_is_broken(health) ? ANSWER_NOT_ASKED : ANSWER_REJECTED;
    while (next < count)
        answers[next++] = (Answer){.text = "", .kind = rest};
    respell_answers(link, count, answers, chunk);
}

void link_set_probing(Link *link, bool is_probing) {
    link->is_probing = is_probing;
}

void link_decode(Link *link, const Bytes *inputs, size_t count, Answers *answers) {
    answers_reset(answers, count);
    for (size_t done = 0; done < count; done += WORKER_BATCH_SIZE) {
        size_t size = MIN(count - done, (size_t)WORKER_BATCH_SIZE);
        link->worker.batch->has_placements = false;
        memcpy(link->worker.batch->inputs, inputs + done, size * sizeof *inputs);
        decode_batch(link, (uint32_t)size, answers->at + done, answers->texts);
    }
}

void link_name_extensions(Link *link, const Bytes *inputs, size_t count, Answers *answers) {
    link->worker.batch->wants_extensions = true;
    link_decode(link, inputs, count, answers);
    link->worker.batch->wants_extensions = false;
}

static void put_input(WorkerBatch *batch, uint32_t index, const Input *input) {
    memcpy(&batch->inputs[index], &input->bytes, sizeof input->bytes);
    memcpy(&batch->placements[index].after, &input->after, sizeof input->after);
    batch->placements[index].address = input->address;
}

size_t link_ask(Link *link, const Input *inputs, size_t count, Answers *answers) {
    const Decoder *decoder = link->worker.decoder;
    answers_reset(answers, count);
    size_t room = MIN(count, link->worker.batch->wants_details ? WORKER_DETAILS_BATCH_SIZE
                                                               : WORKER_BATCH_SIZE);
    g_autofree size_t *places = g_new(size_t, room);
    g_autofree Answer *given = g_new(Answer, room);
    size_t asked = 0;
    for (size_t next = 0; next < count;) {
        uint32_t size = 0;
        for (; next < count && size < room; next++) {
            if (!decoder_takes(decoder, &inputs[next])) {
                answers->at[next] = (Answer){.text = "", .kind = ANSWER_NOT_ASKED};
            } else if (!health_knows_answer(decoder->health, &inputs[next], &answers->at[next])) {
                places[size] = next;
                put_input(link->worker.batch, size++, &inputs[next]);
            }
        }
        link->worker.batch->has_placements = true;
        decode_batch(link, size, given, answers->texts);
        for (uint32_t i = 0; i < size; i++)
            answers->at[places[i]] = given[i];
        asked += size;
    }
    return asked;
}

void link_describe(Link *link, const Input *inputs, size_t count, Answers *answers) {
    link->worker.batch->wants_details = true;
    link_ask(link, inputs, count, answers);
    link->worker.batch->wants_details = false;
}
