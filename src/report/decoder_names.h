/* Who a record's answers belong to. */
#pragma once

#include "store/json_members.h"

typedef struct {
    const char *arch;
    size_t count;
    const char *names[MAX_DECODERS];
    DecoderSet under_test;
    bool has_given_addresses; /* by --address, so that a record shows even the address 0 */
} DecoderNames;

/* Both borrow their strings. */
DecoderNames decoder_names_of_setup(const Setup *setup);
DecoderNames decoder_names_of_summary(const json_t *summary);

/* The first of a run's decoders whose member `key` is `value`, or NULL. */
const json_t *summary_decoder(const json_t *summary, const char *key, const char *value);
