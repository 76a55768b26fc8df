/* A compact, portable sequence of values. Each function writes its value or reads it, as the
 * serializer was made to. So one function describes a structure for both directions. */
#pragma once

#include "base/input.h"

typedef struct {
    GString *written; /* NULL while it reads */
    const char *next;
    const char *end;
    bool is_broken; /* it ran out, or held a value that cannot be; later reads give zeros */
} Serializer;

Serializer serializer_to_write(void);

/* The data must outlive the serializer. */
Serializer serializer_to_read(GBytes *data);

void serializer_clear(Serializer *serializer);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Serializer, serializer_clear)

static inline bool serializer_reads(const Serializer *serializer) {
    return !serializer->written;
}

static inline bool serializer_has_more(const Serializer *serializer) {
    return serializer->next < serializer->end && !serializer->is_broken;
}

/* Returns `value`, or what it reads instead, which is at most `most`. */
uint64_t serializer_number(Serializer *serializer, uint64_t value, uint64_t most);

static inline void serializer_word(Serializer *serializer, uint64_t *value) {
    *value = serializer_number(serializer, *value, UINT64_MAX);
}

static inline void serializer_flag(Serializer *serializer, bool *value) {
    *value = serializer_number(serializer, *value, 1);
}

void serializer_bytes(Serializer *serializer, Bytes *bytes);
void serializer_input(Serializer *serializer, Input *input);
void serializer_text(Serializer *serializer, char *text, size_t capacity);
