/* The cause of one finding: what triggers it, and how the answer is wrong. It is computed from the
 * input and a fixed neighbourhood of it, so `check` and every run agree. docs/causes.md has the
 * method. */
#pragma once

#include "cause/outcome.h"
#include "evidence/record.h"

typedef struct {
    char text[13];
} CauseId;

typedef struct {
    CauseId id;
    Verdict verdict;
    char phrase[PHRASE_CAPACITY];
    char stem[NAME_CAPACITY];
    Bytes finding;  /* the input */
    Bytes shrunk;   /* the input without the prefixes that do not matter */
    bool steers;    /* as in Outcome */
    bool is_exotic; /* no assembler produces the shrunk input */
} Diagnosis;

/* Returns a Diagnosis for each input and decoder of the judged batch. Those of answers that are
 * correct, or of decoders that are not under test, have an empty id. */
Diagnosis *diagnose(Diagnoser *diagnoser, const JudgedBatch *judged);

/* As record_from_judged batch(), with the ids. They last as long as the diagnoses. */
void record_with_causes(const Setup *setup, const JudgedBatch *judged, const Diagnosis *diagnoses,
                        size_t index, GString *reasons, Record *record);
