/* The steps that fill in a judged batch's evidence, in their order. Each asks its questions in
 * batches.
 */
#pragma once

#include "evidence/judge.h"

/* Normalises each text and reassembles it. */
void gather_round_trips(Judge *judge, JudgedBatch *judged);

/* Asks whether a reader of the whole input takes more bytes when zeros follow. */
void gather_overruns(Judge *judge, JudgedBatch *judged);

/* Decodes the bytes of each text that reassembled to something else. */
void gather_echoes(Judge *judge, JudgedBatch *judged);

/* Asks each rejecter about the neighbours of the instruction that it rejected. */
void gather_acquaintances(Judge *judge, JudgedBatch *judged);

/* Runs the disputed inputs on the processor. It needs the rulings made without it. */
void gather_from_cpu(Judge *judge, JudgedBatch *judged);

/* Whether a fact of the ISA and a rejecter already show the input to be invalid, so that more
 * evidence would change nothing. */
bool is_plainly_invalid(const Setup *setup, const Evidence *evidence);

/* Whether an assembly has bytes and at most a harmless warning. */
bool assembly_is_clean(const Setup *setup, const Assembly *assembly);

/* Appends each input that differs from `base` in one bit, padded so that it may grow. The
 * bytes of a long instruction between its opcode and its last are an address, and are left alone.
 */
void append_neighbours(const Isa *isa, const Bytes *base, GArray *neighbours);
