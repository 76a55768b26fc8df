/* One thread's means of diagnosis: its judge, and what it remembers. */
#pragma once

#include "cause/symptom.h"
#include "evidence/pipeline.h"

typedef struct {
    Judge *judge;
    const Isa *isa;
    GHashTable *stems;    /* by mnemonic */
    GHashTable *outcomes; /* by the hash of an input */
    GHashTable *scoped;   /* findings that have their keys, by the hash of what they were */
} Diagnoser;

Diagnoser diagnoser_new(Judge *judge);
void diagnoser_clear(Diagnoser *diagnoser);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Diagnoser, diagnoser_clear)

/* Forgets all if it remembers much. What it gave out lasts until this is next called. */
void diagnoser_tidy(Diagnoser *diagnoser);

/* A text's mnemonic without its size or condition: `jcc` for jne. */
const char *stem_of(Diagnoser *diagnoser, const char *text);

/* Compares two normalised texts, apart from what chooses among equivalent encodings. */
void texts_compare(Diagnoser *diagnoser, const char *seen, const char *right,
                   Difference *difference);
