/* An instruction's bit labels, for people and for programs. */
#pragma once

#include "explore/labels.h"
#include "report/decoder_names.h"

/* As the paper's Figure 3. `answers` has the instruction's, then one for each flipped bit. */
void bit_map_print(const Isa *isa, const BitMap *map, const Answer *answers);

json_t *bit_map_json(const Isa *isa, const Bytes *input, const BitMap *map, const char *text);
