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

/* The same in another syntax, and without --cpu. Fails if a decoder does not start in it. */
bool setup_in_syntax(const char *syntax, Setup *setup);

/* NULL without --syntax. */
const char *given_syntax(void);

/* One decoder is under test, without its own dialect. `syntax` is NULL for the default. */
void setup_for_learning(const Command *command, const char *syntax, Setup *setup);

/* A command line with today's options. With `blamed`, it has that for --blame, and no --syntax and
 * no flag. */
char *command_with_setup(const char *name, const char *blamed);
