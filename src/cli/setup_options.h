/* The options that choose the architecture, the decoders and the oracles. */
#pragma once

#include "cli/options.h"
#include "evidence/setup.h"

/* --arch and --syntax, and how to reach the decoders. */
extern const Option decoding_options[];

/* --decoders, --blame, the assemblers and --cpu. */
extern const Option judging_options[];

/* Loads the architecture and the decoders named between commas. */
void setup_for_decoding(const Command *command, const char *decoders, Setup *setup);

void setup_for_judging(const Command *command, Setup *setup);
