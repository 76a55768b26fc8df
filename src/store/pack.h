/* Records as a run stores them: lines of tab-separated text, compressed by the batch with zstd.
 * A table row for each of millions of answers would take ten times the space and most of the time.
 * docs/formats.md describes the lines. One of format 1 is also one of format 2. */
#pragma once

#include "evidence/record.h"

/* Without `whole`, only the input is kept. */
void pack_add(GString *lines, const Record *record, bool whole);

GBytes *pack_compress(const GString *lines);

/* The same at one of zstd's levels. */
GBytes *pack_compress_at(const GString *lines, int level);

size_t pack_expanded_size(const void *data, size_t size);

/* The result ends with one more byte, a NUL. Returns NULL if the data is damaged. */
char *pack_expand(const void *data, size_t size);

/* Splits the line at *rest in place, and moves past it. Returns false if it is damaged. */
bool pack_next(char **rest, size_t decoders, Record *record);
