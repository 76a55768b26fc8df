#pragma once

#include "cause/witness.h"
#include "report/decoder_names.h"

/* The cause record of docs/formats.md, as far as the ledger knows it. `rank` counts from 1. */
json_t *cause_json(const DecoderNames *decoders, const Cause *cause, size_t rank);

/* Adds what a prepared witness shows. `record` is the witness's own. */
void cause_json_add_witness(json_t *object, const DecoderNames *decoders, const Witness *witness,
                            const Record *record, const Isa *isa);

/* Puts what differs in the witness before the title's mnemonics, unless that is NULL. */
void cause_json_add_contrast(json_t *object, const char *contrast);

/* Gives a cause of wrong details its own `faults` and `reason`, from its witness's `record`. */
void cause_json_add_faults(json_t *object);
