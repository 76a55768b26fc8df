/* How an architecture lays its instructions out: as words, or as opcode bytes after prefixes.
 * It knows the classes of prefixes and the fields that have names, and so which inputs are near
 * one another. All of it comes from the architecture's file. */
#pragma once

#include "base/random.h"
#include "isa/opcode_set.h"

enum { MAX_NAMED_FIELDS = 16, MAX_FIELD_BITS = 64 };

typedef enum { SHAPE_WORDS, SHAPE_PREFIXED_BYTES } EncodingShape;

/* What is known about a byte as a prefix. */
typedef struct {
    const char *class; /* its class's name, or else its hex; NULL if it is no prefix */
    uint8_t plainest;  /* the lowest byte of its class */
    uint8_t flags;     /* its bits that each have a meaning of their own */
    bool selects;      /* it may be part of an opcode */
} Prefix;

typedef struct {
    const char *name;
    Bytes bits;                     /* counted from the first byte after the prefixes */
    uint8_t places[MAX_FIELD_BITS]; /* of those bits, the most significant first */
    unsigned width;
} NamedField;

/* The named fields of the instructions that start in one way. */
typedef struct {
    OpcodeSet *opcode;
    NamedField at[MAX_NAMED_FIELDS];
    size_t count;
    Bytes plain[2]; /* the bits that are 0, and those that are 1, unless an extension uses them */
} FieldLayout;

typedef struct {
    EncodingShape shape;
    uint64_t lengths; /* bit n: an instruction may have n bytes */
    unsigned min_length;
    unsigned max_length;
    bool big_endian;
    unsigned address_bits; /* 0 if the file does not say */
    Bytes prefix_bytes;
    Bytes inert_prefix; /* the one that does least, or none */
    Prefix prefixes[256];
    GArray *layouts;
} Encoding;

static inline bool encoding_allows_length(const Encoding *encoding, unsigned length) {
    return length <= MAX_BYTES && (encoding->lengths >> length & 1);
}

/* How many prefix bytes lead the input. Its last byte is never counted. */
unsigned encoding_prefix_count(const Encoding *encoding, const Bytes *bytes);

Bytes encoding_without_prefixes(const Encoding *encoding, Bytes instruction);

/* Lengthened to the longest instruction, always with the same bytes, so that a changed input can
 * grow. */
Bytes encoding_padded(const Encoding *encoding, Bytes input);

/* NULL if no field of the instruction has a name. */
const FieldLayout *encoding_layout(const Encoding *encoding, const Bytes *instruction);

/* NULL if the layout is NULL or has no such field. */
const NamedField *layout_field(const FieldLayout *layout, const char *name);

/* Returns false if the instruction has no such field. */
bool encoding_field_value(const Encoding *encoding, const Bytes *instruction, const char *name,
                          uint64_t *value);

/* The name of the first field in which `other`, which has the same prefixes, differs; or NULL. */
const char *encoding_changed_field(const Encoding *encoding, const Bytes *instruction,
                                   const Bytes *other);

/* Ways to change an instruction. The examples are x86's. */
typedef enum {
    MOVE_PREFIX_BIT,     /* 6690 to 6790 */
    MOVE_BIT,            /* after the prefixes, and not within a long address */
    MOVE_ANY_BIT,        /* after the prefixes */
    MOVE_TWO_BITS,       /* near the opcode */
    MOVE_SMALL_FIELD,    /* in words: three bits in a row cleared, as a rounding mode from 7 to 0 */
    MOVE_OPCODE,         /* every value of one byte, also without those before it: 0f84 to 74 */
    MOVE_FIELD,          /* one bit of a named field, or all its zeros or all its ones */
    MOVE_TWO_FIELD_BITS, /* of any named fields */
    MOVE_FEWER_PREFIXES, /* none, then each alone, and last each left out in turn */
    MOVE_PLAINER_PREFIX, /* a bit made plain; or one made the inert one or its class's plainest, or
                            a flag cleared; then two put in order */
    MOVE_MORE_PREFIXES,  /* each prefix byte in front, in order, within the longest length */
    MOVE_CUT,            /* to each shorter length that an instruction can have: 0f84 to 0f */
} Move;

/* Appends the instruction's neighbours, as Bytes and without padding. */
void encoding_neighbours(const Encoding *encoding, const Bytes *instruction, Move move,
                         GArray *neighbours);

/* Appends it after random runs of prefixes, up to the longest instruction and one byte past it. */
void encoding_prefix_runs(const Encoding *encoding, const Bytes *instruction, Random *random,
                          GArray *neighbours);

/* Appends the input with each two of the bits in `places` flipped, and if asked each one alone. */
void neighbours_by_flips(const Bytes *input, const Bytes *places, bool alone, GArray *neighbours);
