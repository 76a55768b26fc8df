/* Only an input's first instruction is judged. This tells the user of the bytes after it. */
#pragma once

#include "evidence/record.h"

/* It starts zeroed. */
typedef struct {
    size_t count; /* of the inputs with such bytes */
    Bytes first;
    unsigned first_length;
} Leftovers;

/* `length` is the most that a decoder took; 0 if none took any. */
void leftovers_add(Leftovers *leftovers, const Bytes *input, unsigned length);

/* The same as a RecordVisitor. */
void leftovers_add_record(const Record *record, void *leftovers);

void leftovers_tell(const Leftovers *leftovers);
