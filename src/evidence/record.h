/* An input's record: what is stored and shown once its evidence is gone. */
#pragma once

#include "evidence/pipeline.h"

typedef struct {
    unsigned length;
    const char *text; /* NULL unless it decoded the input */
    Verdict verdict;
    const char *reason;
    const char *cause;        /* NULL for a correct answer */
    const char *more_causes;  /* of its other faults, each after a space; or NULL */
    const char *paper_report; /* see paper_rules.h */
    bool is_absent;           /* it cannot take the input; all else is as for a right rejection */
    bool is_unplaced;         /* it cannot take the input; all else is that of the plain bytes */
    const char *aspects;      /* a JSON object with its `details` and `faults`, or NULL */
    const char *standing;     /* of its cause against a baseline, or NULL; it is not stored */
} Decoding;

typedef struct {
    Input input;
    size_t count; /* 0 in a stored input that nobody got wrong */
    Decoding of[MAX_DECODERS];
} Record;

enum { CAUSE_ID_SIZE = 12 };

/* Gives each of its causes in turn, from `index` 0. Returns false after the last. */
bool decoding_cause(const Decoding *decoding, size_t index, char id[CAUSE_ID_SIZE + 1]);

bool decoding_has_cause(const Decoding *decoding, const char *id);

/* The record's strings last as long as the judged batch, and until `reasons` is next used. */
void record_from_judged(const Setup *setup, const JudgedBatch *judged, size_t index,
                        GString *reasons, Record *record);

/* Whether any of these decoders is not correct; is blamed; is reported by the paper's rules. */
bool record_is_finding(const Record *record, DecoderSet decoders);
bool record_blames(const Record *record, DecoderSet decoders);
bool record_is_difference(const Record *record, DecoderSet decoders);

/* The input, cut to the longest length that a decoder consumed, if any did. */
Input record_instruction(const Record *record);
