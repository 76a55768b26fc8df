/* Reads an Encoding from an architecture's file, which must outlive it. */
#pragma once

#include "isa/encoding.h"

/* `encoding` must be zeroed, and needs encoding_clear() even after a failure. */
bool encoding_load(const IniFile *file, Encoding *encoding, GError **error);

void encoding_clear(Encoding *encoding);

/* Reads "7" or "1-15", and returns what follows it; NULL if it is neither. */
const char *parse_range(const char *text, unsigned long *first, unsigned long *last);

/* An absent key leaves `bytes` as it is. */
bool load_bytes(const IniSection *section, const char *key, Bytes *bytes, GError **error);

/* Sets bit n of `set` for each number n of a list such as `2 4` or `1-15`. `most` is below 256. */
bool load_number_set(const IniEntry *entry, const char *noun, unsigned least, unsigned most,
                     Bytes *set, GError **error);
