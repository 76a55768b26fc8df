/* How an answer is wrong, with its values abstracted. */
#pragma once

#include "isa/isa.h"

/* From the gravest difference between two texts to the slightest; then the other symptoms. */
typedef enum {
    SYMPTOM_NONE,
    SYMPTOM_MNEMONIC,
    SYMPTOM_OPERAND_MISSING,
    SYMPTOM_DECORATION_MISSING,
    SYMPTOM_OPERAND_EXTRA,
    SYMPTOM_OPERANDS_SWAPPED,
    SYMPTOM_PART_MISSING,
    SYMPTOM_PART_EXTRA,
    SYMPTOM_OPERAND_KIND,
    SYMPTOM_REGISTER,
    SYMPTOM_NAME,
    SYMPTOM_SCALE,
    SYMPTOM_VALUE,
    SYMPTOM_LETTER, /* the mnemonic lacks one, or has one too many */
    SYMPTOM_SUFFIX,
    SYMPTOM_PREFIX,
    SYMPTOM_SIGN,
    SYMPTOM_SPELLING,
    SYMPTOM_VARIANT,   /* another mnemonic with the same stem */
    SYMPTOM_BARE_STEM, /* the right mnemonic's stem alone */
    SYMPTOM_LENGTH,
    SYMPTOM_REJECTION,
    SYMPTOM_ACCEPTANCE,
    SYMPTOM_FAILURE,
    SYMPTOM_STATED, /* a rule or a gap that its phrase names in full */
} SymptomKind;

enum { PHRASE_CAPACITY = 128, NAME_CAPACITY = 24 };

typedef struct {
    SymptomKind kind;
    char phrase[PHRASE_CAPACITY];   /* starts with a verb; after a final "for" come the mnemonics */
    char right_name[NAME_CAPACITY]; /* for SYMPTOM_REGISTER: the right one's number, or else its
                                       name */
    uint32_t kinds;                 /* a bit for each kind of difference, the slighter ones too */
    uint64_t operand; /* the hash of the wrong operand, if the gravest difference lies in one */
    bool in_address;
    bool in_operands; /* for SYMPTOM_LENGTH: the mnemonic is right, and an operand is not */
} Symptom;

void symptom_set(Symptom *symptom, SymptomKind kind, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* The gravest difference between two normalised texts. Returns how many differences there are. */
unsigned symptom_between(const Isa *isa, const char *seen, const char *right, Symptom *symptom);

/* Whether a normalised text has the symptom's wrong operand too. */
bool symptom_operand_recurs(const Isa *isa, const Symptom *symptom, const char *text);

/* A name that stays when kinds are added, since ids are made from it. A wrong scale counts as a
 * wrong value, as which it shows once bits are lost. */
const char *symptom_kind_name(SymptomKind kind);
