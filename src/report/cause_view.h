/* A cause record with all that a reader needs beside it. Every view of a cause starts from one. */
#pragma once

#include "report/decoder_names.h"

/* Adds to each cause record of an array:
 *
 *   answers   every decoder's answer on the witness, the cause's own decoder first
 *   samples   a few of its findings, each with `hex`, `seen`, `length`, `expected`,
 *             `expected_length` and any `at` and `after`
 *   bytes     the witness without trailing bytes, as hex
 *   input     the same in words, with any context and address
 *   word      the same as a number, if a little-endian architecture's manuals write it so
 *   release   the decoder's project and version
 *   command   a shell command that shows the fault
 *
 * A killed run has prepared no witnesses, so there a finding stands in for each. */
void cause_views_complete(Store *store, json_t *causes);

/* The same for one cause record. */
void cause_view_complete(Store *store, json_t *cause);

/* NULL if the run has no such decoder. */
const json_t *cause_view_answer(const json_t *view, const char *decoder);

/* Whether an answer is known to be right for the witness, where that lies. */
bool cause_view_trusts(const json_t *view, const json_t *answer);

/* The witness, cut to `length` unless that is 0. */
Input cause_view_witness(const json_t *view, size_t length);

/* What one decoder was asked, without trailing bytes unless it crashed or hung. */
Input finding_input(const Record *record, size_t decoder);

/* Whether the manuals write `size` bytes as one number, which is stored lowest byte first.
 * `decoder` is from the run's summary. */
bool word_is_reversed(const IniFile *conventions, const json_t *decoder, unsigned size);

/* Its text, or else in brackets why it has none. */
const char *answer_shown(const json_t *answer);

/* What to put after a text of an answer or a cause with this verdict. A rejection that has a text
 * is one that the decoder marks, and would else look just like the right answer. */
const char *rejection_mark(const json_t *judged, bool has_text);

/* Whose the expected text is, and what it assembles to: "as gnu prints it; GNU as gives 6691". */
char *expected_source(const json_t *view);

/* The verdict, and the class if that is `lenient`. */
char *verdict_in_words(const json_t *cause);

/* What a decoder should do where no right text is known. */
const char *expectation_in_words(const json_t *view);
