/* An input's record: what is stored and shown once its evidence is gone. */
#pragma once

#include "verdict/judge.h"

typedef struct {
    unsigned length;
    const char *text; /* NULL unless it decoded the input */
    Verdict verdict;
    const char *reason;
    const char *cause;        /* NULL for a correct answer */
    const char *paper_report; /* see paper_rules.h */
} Decoding;

typedef struct {
    Bytes input;
    size_t count; /* 0 in a stored input that nobody got wrong */
    Decoding of[MAX_DECODERS];
} Record;

/* The record's strings last as long as the docket, and until `reasons` is next used. */
void record_from_docket(const Setup *setup, const Docket *docket, size_t index, GString *reasons,
                        Record *record);

/* Whether any of these decoders is not correct; is blamed; is reported by the paper's rules. */
bool record_is_finding(const Record *record, DecoderSet decoders);
bool record_blames(const Record *record, DecoderSet decoders);
bool record_is_difference(const Record *record, DecoderSet decoders);

/* The input, cut to the longest length that a decoder consumed, if any did. */
Bytes record_instruction(const Record *record);
