/* The cause of one finding. It is computed from the input and a fixed neighbourhood of it, so
 * `check` and every run agree. docs/causes.md has the method. */
#pragma once

#include "cause/diagnoser.h"
#include "cause/key.h"
#include "evidence/record.h"

typedef struct Diagnosis Diagnosis;
struct Diagnosis {
    CauseId id;
    CauseKey key;
    char stem[NAME_CAPACITY];
    Input finding;         /* with an address and a context only if the fault needs them */
    Bytes simplest;        /* without the prefixes that do not matter */
    bool steers;           /* it is a branch, or its error is in an address */
    bool is_exotic;        /* no assembler produces the simplest input */
    const Diagnosis *next; /* of the same answer, whose details may have several causes */
};

/* Returns a Diagnosis for each input and decoder of the batch. Those of answers that are correct,
 * or of decoders that are not under test, have an empty id. Under --details, it judges those first.
 */
Diagnosis *diagnose(Diagnoser *diagnoser, JudgedBatch *judged);

/* That of one fault, or of one doubt, of a decoder's details. */
Diagnosis diagnose_fault(Diagnoser *diagnoser, const Evidence *evidence, size_t decoder,
                         const DetailFault *fault, const char *extension);

/* The first from `diagnosis` on that has the id, or NULL. */
const Diagnosis *diagnosis_with_id(const Diagnosis *diagnosis, const char *id);

/* As record_from_judged(), with the ids and any details. The ids last as long as the diagnoses. */
void record_with_causes(const Setup *setup, const JudgedBatch *judged, const Diagnosis *diagnoses,
                        size_t index, GString *reasons, Record *record);
