/* Inputs with their verdicts and causes, as `check` and `run` both need them. */
#pragma once

#include "cause/diagnosis.h"

/* What becomes of a decoder that cannot be told an input's address or context. */
typedef enum {
    UNTOLD_IS_ABSENT,   /* a run chose them */
    UNTOLD_IS_UNPLACED, /* the user chose them, and still wants to hear from every decoder */
} Untold;

typedef struct {
    JudgedBatch *judged;
    Diagnosis *diagnoses; /* for each input and decoder */
    GString *reasons;
} Diagnosed;

typedef struct {
    const Setup *setup;
    const GArray *inputs;
    Diagnosed as_given; /* its diagnoses include those of the unplaced decoders */
    Diagnosed plain;    /* the same bytes at 0 and alone; zeroed if no decoder needs that */
} Findings;

/* `inputs` holds Input, and must outlive the result. */
Findings findings_new(Diagnoser *diagnoser, const GArray *inputs, Untold untold);

void findings_clear(Findings *findings);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Findings, findings_clear)

/* The record's strings last until the next call. */
void findings_record(const Findings *findings, size_t index, Record *record);

/* One for each decoder. */
static inline const Diagnosis *findings_diagnoses(const Findings *findings, size_t index) {
    return &findings->as_given.diagnoses[index * findings->setup->roster.count];
}
