/* Inputs near one labelled instruction that have its format and may yet show another fault. */
#pragma once

#include "explore/labels.h"

enum { WIDEST_SWEPT_FIELD = 16 };

/* Each appends Bytes to `probes`. */

/* Every value of a narrow field; of a wide one, the edges, the sign and each bit alone. */
void probe_field(const BitMap *map, Label field, GArray *probes);

/* Every value of a field of at most WIDEST_SWEPT_FIELD bits. */
void probe_every_value(const BitMap *map, Label field, GArray *probes);

/* Every value of the few-bit fields taken as one, where together they are wide enough to select
 * something by name. */
void probe_small_fields_together(const BitMap *map, GArray *probes);

/* Each reserved bit flipped, with each small field at every value, and each register near its last.
 */
void probe_reserved_bits(const BitMap *map, GArray *probes);

/* Each two fields with the same value. */
void probe_equal_fields(const BitMap *map, GArray *probes);
