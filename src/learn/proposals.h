/* Entries that would bring one sample nearer to a target. */
#pragma once

#include "learn/samples.h"

/* What an entry changes, which says how much proof it needs. */
typedef enum {
    CHANGE_OF_NOTATION, /* it drops a foreign word, or reads a number in another way */
    CHANGE_OF_NAME,     /* it gives a foreign word of an operand the references' name */
    CHANGE_OF_REGISTER,
    CHANGE_OF_MNEMONIC,
    CHANGE_OF_OPERANDS, /* it adds or drops whole ones, in one mnemonic */
    CHANGE_OF_MARKS,    /* it changes punctuation, or moves words */
    CHANGE_BY_DROPPING, /* a word or a number that the references know */
    CHANGE_BY_ADDING,
} SpellingChange;

enum { MOST_NOTED_TOKENS = 4 };

typedef struct {
    char *source;
    SpellingChange change;
    TokenId word;                     /* one that each match has, or 0 */
    TokenId added[MOST_NOTED_TOKENS]; /* ends with 0 if there are fewer */
    bool is_harmless;                 /* it reads numbers, or moves words within the mnemonic */
    unsigned parts;                   /* differences that could each have an entry of their own */
    unsigned size;                    /* the tokens on the left, and those that it adds */
    size_t votes;
    const Sample *last_voter;
    bool is_narrow;        /* few instructions show it */
    double agreeing_share; /* of the samples that it changes */
    double score;
    double bonus; /* a factor for the score, by what the assemblers say; 0 if it is void */
} Proposal;

/* From an entry's source to its Proposal. */
GHashTable *proposals_new(void);

/* Takes a copy, or adds a vote. */
void proposals_add(GHashTable *proposals, const Sample *sample, const Proposal *proposal);

void propose_number_forms(const Samples *samples, const Sample *sample, GHashTable *proposals);
