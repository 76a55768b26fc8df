/* How an answer is wrong, without the values of one input. */
#pragma once

#include "text/instruction.h"

typedef enum {
    SYMPTOM_NONE,
    /* Differences between two instructions, from the gravest to the slightest: */
    SYMPTOM_MALFORMED,
    SYMPTOM_MNEMONIC, /* of another stem; `what` and `how` are the letters that differ */
    SYMPTOM_OPERAND_MISSING,
    SYMPTOM_OPERAND_EXTRA,
    SYMPTOM_OPERANDS_SWAPPED,
    SYMPTOM_KIND, /* of an operand or a term, as an xmm for a general register */
    SYMPTOM_TERM_MISSING,
    SYMPTOM_TERM_EXTRA,
    SYMPTOM_REGISTER_SIZE,
    SYMPTOM_REGISTER,
    SYMPTOM_NAME,
    SYMPTOM_NUMBER,
    SYMPTOM_VARIANT, /* another mnemonic of the same stem */
    SYMPTOM_SUFFIX_MISSING,
    SYMPTOM_PREFIX,
    SYMPTOM_SIGN,
    SYMPTOM_SPELLING, /* no difference shows */
    /* Others: */
    SYMPTOM_LENGTH,
    SYMPTOM_REJECTION,
    SYMPTOM_ACCEPTANCE,
    SYMPTOM_FAILURE,
    SYMPTOM_OF_GROUND, /* the ruling's ground says it all, with `what` from its oracle */
    SYMPTOM_WORDED,    /* `what` is a whole phrase, as a stored shard or snapshot has it */
    SYMPTOM_DETAIL,    /* `role` is an Aspect, `direction` a Should, and `ground` a FaultPattern */
} SymptomKind;

/* Which way a size, a scale, a sign or a length is off. */
typedef enum { OFF_NO_WAY, OFF_TOO_HIGH, OFF_TOO_LOW } Direction;

enum { PHRASE_CAPACITY = 128, NAME_CAPACITY = 24 };

/* Unused characters are zero, so that symptoms compare and hash as plain memory. */
typedef struct {
    uint8_t kind;
    uint8_t role; /* of the wrong term */
    uint8_t direction;
    uint8_t ground;
    char what[PHRASE_CAPACITY]; /* the class of thing that should be there */
    char how[NAME_CAPACITY];    /* and of what is */
} Symptom;

/* How one instruction differs from another. */
typedef struct {
    Symptom symptom; /* the gravest */
    uint32_t kinds;  /* a bit for each kind that there is */
    unsigned cost;   /* more for more and graver differences */
    /* Where the gravest lies in a term: its operand, counted from 1, and the two values. A
     * register's value is its number, if it has one. */
    size_t operand;
    char seen[NAME_CAPACITY];
    char right[NAME_CAPACITY];
} Difference;

Symptom symptom_new(SymptomKind kind, const char *what);

/* A base or an index that is missing or extra. All encodings share the code that reads those, so
 * no prefix or field names the cause: 6741002c25 and 67c4c278100425 have one. */
static inline bool symptom_is_of_address_form(const Symptom *symptom) {
    return (symptom->kind == SYMPTOM_TERM_MISSING || symptom->kind == SYMPTOM_TERM_EXTRA) &&
           (symptom->role == ROLE_BASE || symptom->role == ROLE_INDEX);
}

void instructions_compare(const Instruction *seen, const Instruction *right, bool share_stem,
                          Difference *difference);
