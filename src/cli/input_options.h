/* The user's own inputs, from arguments or from a file, placed as the options say. Bad ones end the
 * program. */
#pragma once

#include "cli/options.h"
#include "evidence/setup.h"
#include "input/corpus.h"

/* --hex-order. */
extern const Option input_options[];

/* --raw, for the commands that read a file. */
extern const Option input_file_options[];

/* For a command that was given no file. */
void inputs_refuse_raw(void);

/* `arguments` ends with NULL. Each gives at least one input. */
Corpus *inputs_from_arguments(const Setup *setup, char **arguments);

/* A hex list, an ELF file or raw code, with at least one input. "-" is standard input. */
Corpus *inputs_from_file(const Setup *setup, const char *path);
