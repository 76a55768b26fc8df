/* Regular expressions from data files: PCRE2, compiled to machine code, for any thread. */
#pragma once

#include "base/ini_file.h"
#include "base/prefilter.h"

typedef struct Pattern Pattern;

enum { PATTERN_MAX_GROUPS = 10 };

/* Where the whole match (group 0) and each group lie. A group that took no part is empty. */
typedef struct {
    size_t start[PATTERN_MAX_GROUPS];
    size_t end[PATTERN_MAX_GROUPS];
} Match;

Pattern *pattern_new(const char *source, GError **error);

/* Compiles a key's value. If the key is absent, *pattern is NULL and that is no error. */
bool pattern_from_key(const IniSection *section, const char *key, Pattern **pattern,
                      GError **error);

void pattern_free(Pattern *pattern);

/* A NULL pattern matches nothing. */
bool pattern_matches(const Pattern *pattern, const char *text);

bool pattern_find(const Pattern *pattern, const char *text, size_t size, size_t from, Match *match);

/* For a caller that tries many patterns on one text. */
const Prefilter *pattern_prefilter(const Pattern *pattern);

unsigned pattern_group_count(const Pattern *pattern);
