/* An input: what a decoder is asked, and the identity of all that is cached or stored about it. */
#pragma once

#include "base/bytes.h"

typedef struct {
    Bytes bytes;
    Bytes after;      /* its context: the instruction that it follows; empty for none */
    uint64_t address; /* of `bytes` */
} Input;

/* Whether it lies at address 0 with no context, which every decoder can be asked. */
static inline bool input_is_plain(const Input *input) {
    return !input->address && !input->after.size;
}

/* Other bytes at the same address and in the same context. */
static inline Input input_with(const Input *input, Bytes bytes) {
    return (Input){bytes, input->after, input->address};
}

bool input_equal(const Input *a, const Input *b);

/* That of a plain input is the hash of its bytes. */
uint64_t input_hash(const Input *input, uint64_t seed);

/* By bytes, then context, then address; for qsort(). */
int input_compare(const void *a, const void *b);

typedef struct {
    char text[2 * sizeof(Hex) + sizeof "@0x0123456789abcdef"];
} InputText;

/* One word, [AFTER+]HEX[@ADDRESS], as in 08bf+8818 or e8fb000000@0x401000. */
InputText input_text(const Input *input);
bool input_parse(const char *text, Input *input, GError **error);

static inline Input *input_at(const GArray *array, size_t index) {
    return &g_array_index(array, Input, index);
}

static inline GArray *input_array_new(void) {
    return g_array_new(FALSE, FALSE, sizeof(Input));
}

static inline void input_append(GArray *array, Input input) {
    g_array_append_val(array, input);
}

/* Appends each Bytes of an array, at the address and in the context of `like`. */
void input_append_all(GArray *array, const Input *like, const GArray *bytes);
