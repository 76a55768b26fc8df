/* A cause's witness made ready to show: as plain as it can be, with the bits that matter marked. */
#pragma once

#include "cause/ledger.h"
#include "explore/labels.h"

enum { NO_REFERENCE = -1 };

typedef struct {
    const Cause *cause;
    Input input;
    Bytes trigger; /* the bits of which a flip ends the cause; empty if that is not known */
    int reference; /* the decoder whose text is right, or else the one that reads it; or
                      NO_REFERENCE */
    int nearest;   /* the right one whose text is most like the wrong one; or NO_REFERENCE */
    BitMap map;    /* by the reference; its length is 0 if there is none */
} Witness;

/* Fills in each witness from its cause. Returns the judged batch of the finished witnesses, and
 * their diagnoses. */
JudgedBatch *witnesses_prepare(Diagnoser *diagnoser, Witness *witnesses, size_t count,
                               Diagnosis **diagnoses);
