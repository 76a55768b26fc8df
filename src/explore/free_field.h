/* A field that nearly every instruction has, and that only respells its mnemonic, as Arm's
 * condition does. Each of its values would bring the whole search again, so the search keeps to
 * one, and tries the others on each form that it finds. */
#pragma once

#include "decode/worker_set.h"
#include "explore/mask.h"

enum { WIDEST_FREE_FIELD = 6 };

/* A zeroed value stands for no such field. */
typedef struct {
    Bytes places;
    uint64_t alike; /* bit n is set if the value n only respells the mnemonic */
    unsigned plain; /* the one of those that gives the shortest mnemonics */
} FreeField;

/* Infers it from what one decoder makes of random words. It has no bit that the mask fixes. */
FreeField free_field_find(const Isa *isa, const Mask *mask, WorkerSet *workers, size_t decoder);

/* Gives the field its plain value, if it has one that is like that. */
void free_field_level(const FreeField *field, Bytes *input);

/* Appends the input with every other such value, or with the one that `choice` picks. */
void free_field_vary(const FreeField *field, const Bytes *input, bool takes_all, uint64_t choice,
                     GArray *inputs);
