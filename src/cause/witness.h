/* A cause's witness made ready to show: as plain as it can be, with the bits that matter marked. */
#pragma once

#include "cause/ledger.h"
#include "explore/labels.h"

typedef struct {
    const Cause *cause;
    Bytes input;
    Bytes trigger; /* the bits of which a flip ends the fault; empty if that is not known */
    int guide;     /* the decoder whose text is right, or else the one that reads it; or NO_GUIDE */
    BitMap map;    /* by the guide; its length is 0 if there is none */
} Witness;

/* Fills in each witness from its cause. Returns the docket of the finished witnesses, and their
 * diagnoses. */
Docket *witnesses_prepare(Clinic *clinic, Witness *witnesses, size_t count, Diagnosis **diagnoses);
