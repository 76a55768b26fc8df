/* The steps that fill in a batch's evidence, in their order. Each asks its questions at once. */
#pragma once

#include "evidence/judge.h"

/* Normalises each text, and asks the ISA's rules and the assemblers about it. */
void gather_reassemblies(Judge *judge, JudgedBatch *judged);

/* Asks whether a reader of the whole input takes more bytes when zeros follow. */
void gather_overruns(Judge *judge, JudgedBatch *judged);

/* Decodes the bytes of each text that reassembled to something else. */
void gather_redecodes(Judge *judge, JudgedBatch *judged);

/* Asks each rejecter about the neighbours of the instruction that it rejected. */
void gather_support(Judge *judge, JudgedBatch *judged);

/* For each input whose texts are undecided, the bytes after a decoder's lone prefix, if any. */
GArray *rests_of_disputes(const JudgedBatch *judged);

/* Decides those inputs again, with what is known of their rests. */
void rests_take_rulings(const Judge *judge, JudgedBatch *judged, const JudgedBatch *rests);

/* Gives what the rejecters lack its true name. */
void gather_extension_names(Judge *judge, JudgedBatch *judged);

/* Runs the disputed inputs on the processor or the emulator. It needs the rulings made without it.
 */
void gather_executions(Judge *judge, JudgedBatch *judged);

/* Whether an ISA rule and a rejecter already show the input to be invalid, so that more evidence
 * would change nothing. */
bool is_plainly_invalid(const Setup *setup, const Evidence *evidence);

/* Appends the instruction's neighbours one bit or one small field away, padded so that they may
 * grow. */
void append_flips(const Encoding *encoding, const Bytes *instruction, GArray *neighbours);
