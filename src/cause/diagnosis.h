/* The cause of one finding. It is computed from the input and a fixed neighbourhood of it, so
 * `check` and every run agree. docs/causes.md has the method. */
#pragma once

#include "cause/diagnoser.h"
#include "cause/key.h"
#include "evidence/record.h"

typedef struct {
    CauseId id;
    CauseKey key;
    char stem[NAME_CAPACITY];
    Input finding;  /* with an address and a context only if the fault needs them */
    Bytes simplest; /* without the prefixes that do not matter */
    bool steers;    /* it is a branch, or its error is in an address */
    bool is_exotic; /* no assembler produces the simplest input */
} Diagnosis;

/* Returns a Diagnosis for each input and decoder of the batch. Those of answers that are correct,
 * or of decoders that are not under test, have an empty id. */
Diagnosis *diagnose(Diagnoser *diagnoser, const JudgedBatch *judged);

/* As record_from_judged(), with the ids. They last as long as the diagnoses. */
void record_with_causes(const Setup *setup, const JudgedBatch *judged, const Diagnosis *diagnoses,
                        size_t index, GString *reasons, Record *record);
