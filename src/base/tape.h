/* A compact, portable sequence of values. Each function writes its value to a tape that records,
 * and reads it from one that plays. So one function describes a structure for both directions. */
#pragma once

#include "base/bytes.h"

typedef struct {
    GString *recording; /* NULL while it plays */
    const char *next;
    const char *end;
    bool is_broken; /* it ran out, or held a value that cannot be; later reads give zeros */
} Tape;

Tape tape_to_record(void);

/* The data must outlive the tape. */
Tape tape_to_play(GBytes *data);

void tape_clear(Tape *tape);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Tape, tape_clear)

static inline bool tape_plays(const Tape *tape) {
    return !tape->recording;
}

static inline bool tape_has_more(const Tape *tape) {
    return tape->next < tape->end && !tape->is_broken;
}

/* Returns `value`, or what it reads instead, which is at most `most`. */
uint64_t tape_number(Tape *tape, uint64_t value, uint64_t most);

static inline void tape_word(Tape *tape, uint64_t *value) {
    *value = tape_number(tape, *value, UINT64_MAX);
}

static inline void tape_flag(Tape *tape, bool *value) {
    *value = tape_number(tape, *value, 1);
}

void tape_bytes(Tape *tape, Bytes *bytes);
void tape_text(Tape *tape, char *text, size_t capacity);
