/* What a decoder says about inputs. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef enum {
    ANSWER_REJECTED,
    ANSWER_DECODED,
    ANSWER_CRASHED,
    ANSWER_HUNG,
    ANSWER_NOT_ASKED, /* it cannot be told the input's address or context, or is left out */
} AnswerKind;

typedef struct {
    /* The decoder's text, on one line of printable ASCII. For a crash or a hang, how it ended. */
    const char *text;
    unsigned length; /* 0 unless decoded */
    AnswerKind kind : 8;
    bool is_unpredictable; /* by the decoder's own word */
    const char *own_text;  /* if the decoder's own dialect made `text` of it; else NULL */
} Answer;

/* What people are shown, and what is stored. */
static inline const char *answer_as_given(const Answer *answer) {
    return answer->own_text ? answer->own_text : answer->text;
}

/* One decoder's answers, in the order of the inputs. A zeroed value is empty, and may be reused. */
typedef struct {
    Answer *at;
    size_t capacity;
    GStringChunk *texts;
} Answers;

static inline bool answer_is_failure(const Answer *answer) {
    return answer->kind == ANSWER_CRASHED || answer->kind == ANSWER_HUNG;
}

/* Drops the old answers, and makes room for `count`. */
void answers_reset(Answers *answers, size_t count);

void answers_clear(Answers *answers);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Answers, answers_clear)
