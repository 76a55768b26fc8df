#pragma once

#include "report/decoder_names.h"

/* The input record of docs/formats.md. */
json_t *record_json(const DecoderNames *decoders, const Record *record, const Place *place);
