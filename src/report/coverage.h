/* What the decoders lack, by extension. */
#pragma once

#include "report/decoder_names.h"

/* A new array with a row for each extension, from the one with most missing mnemonics: `extension`,
 * all its `mnemonics`, and in `decoders` the coverage record of each decoder that lacks any. */
json_t *coverage_rows(const json_t *causes);

/* Prints the first `most` rows as a table. */
void coverage_print(const json_t *rows, const DecoderNames *decoders, size_t most);
