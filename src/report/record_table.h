#pragma once

#include "report/decoder_names.h"

/* Prints each decoder's length, text and verdict, and under it the reason. */
void record_print_table(const DecoderNames *decoders, const Record *record, const Place *place);
