/* Inferring structure (section IV-A1): flip an instruction's bits, and label each by what the
 * flip does to one decoder's text. Many inputs are labelled together, so that each step is one
 * large batch for the worker. */
#pragma once

#include "decode/worker_set.h"
#include "isa/isa.h"

/* A label is one of these, or the index of the field that the bit encodes. */
typedef short Label;
enum { LABEL_STRUCTURAL = -1, LABEL_RESERVED = -2, LABEL_UNUSED = -3 };

typedef struct {
    Bytes input;     /* padded, so that a flip can lengthen the instruction */
    unsigned length; /* 0 if the decoder does not decode it */
    Label labels[MAX_BITS];
    bool is_inner[MAX_BITS]; /* the shortcut labelled it without a flip */
} BitMap;

typedef struct {
    const Isa *isa;
    WorkerSet *workers;
    size_t decoder;
    bool refine;          /* flip pairs of bits too */
    bool finds_form_bits; /* a cheap stand-in for that */
    bool shortcut;        /* label an immediate's bytes without flipping each bit */
    GArray *failures;     /* gets the Bytes on which the decoder crashed or hung; may be NULL */
} Labeller;

/* Fills in the length and the labels of each map, from its input. */
void label_bits(const Labeller *labeller, BitMap *maps, size_t count);

/* Marks the bits of one field. */
Bytes bit_map_field(const BitMap *map, Label field);

/* Negative if no bit belongs to a field. */
Label bit_map_last_field(const BitMap *map);
