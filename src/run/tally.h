/* A run's counts, and the summary that is stored from them. */
#pragma once

#include "base/hash_set.h"
#include "store/store.h"

typedef struct {
    uint64_t generated;
    uint64_t inputs;
    uint64_t formats;
    uint64_t findings;
    uint64_t blaming_findings;
    uint64_t causes;
    uint64_t blaming_causes;
    uint64_t differences;
    uint64_t unique_differences;
    uint64_t decodes;
    uint64_t verdicts[MAX_DECODERS][VERDICT_COUNT];
} Tally;

/* Counts what one record shows by itself: all but generated, decodes and the distinct counts. */
void tally_record(Tally *tally, const Record *record, DecoderSet under_test);

/* The formats that a tally has counted. A zeroed value is empty. */
typedef struct {
    HashSet all;
    HashSet differing;
} Formats;

void tally_format(Tally *tally, Formats *formats, uint64_t format, bool is_difference);
void formats_clear(Formats *formats);

void tally_add(Tally *total, const Tally *part);

/* Describes the decoders and assemblers in a summary. */
void summary_set_setup(json_t *summary, const Setup *setup);

void summary_set_ending(json_t *summary, const char *ending, double cpu_seconds, double seconds);

void summary_set_counts(json_t *summary, const Tally *tally);
