/* Where opcodes are whole bytes, an instruction can be many flips from any other: alone in its
 * table of opcodes, or selected by a byte that elsewhere holds operands. */
#pragma once

#include "base/random.h"
#include "explore/labels.h"

/* Appends Bytes that sweep the table of a labelled instruction, and perhaps those beside it. */
void probe_tables(const BitMap *map, Random *random, GArray *probes);
