/* What the page's search knows of findings that the page has no room for. */
#pragma once

#include "report/decoder_names.h"

/* Gives each cause record `spellings`: an object from each mnemonic and prefix of its findings, as
 * the decoders spell it, to the shortest input that has it. A record's `mnemonics` are only stems.
 */
void causes_add_spellings(Store *store, json_t *causes);
