/* From the names that a user gave to the instructions that they stand for. */
#pragma once

#include "evidence/setup.h"
#include "explore/strategy.h"

typedef struct {
    const char *mnemonics; /* each a list between commas, or NULL */
    const char *extensions;
    DecoderSet slow;
    size_t jobs;
} FocusRequest;

/* Fills in the focus, and returns the Inputs that a search in it starts from. Dies with the nearest
 * names if one matches nothing. */
GArray *find_focus(const Setup *setup, const Exploration *exploration, const FocusRequest *request,
                   Focus *focus);
