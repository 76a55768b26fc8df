/* The options that chose a run's decoders and assemblers, kept so that `diff` can start them. */
#pragma once

#include "cli/options.h"
#include "store/store.h"

/* A word of the command line as a JSON string, which must be UTF-8. */
json_t *recorded_text(const char *text);

/* For the "setup" of a run's summary. */
json_t *recorded_setup_new(void);

/* Sets up as that run was, and moves to its working folder if that still exists. The record must
 * outlive the setup. */
void recorded_setup_restore(const Command *command, const json_t *recorded, Setup *setup);
