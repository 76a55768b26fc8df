/* A dialect's [rule]: a regular expression and its replacement. */
#pragma once

#include "isa/isa.h"
#include "text/site.h"

typedef struct {
    const IniSection *section;
    Pattern *match;
    const char *with;
    /* How \= and \+ compute: times `scale`, plus `add`, less the part of the instruction's address
     * that `origin_mask` keeps, then cut to `bits` with a sign. */
    int64_t scale;
    int64_t add;
    bool adds_length;
    uint64_t origin_mask;
    int64_t bits;
} DialectRule;

/* The caller frees `match`, even after a failure. */
bool dialect_rule_load(const Isa *isa, const IniSection *section, DialectRule *rule,
                       GError **error);

/* Makes a rule for an absolute target read an offset from there instead. */
void dialect_rule_count_from(DialectRule *rule, const Origin *origin);

/* Returns whether the rule matched. */
bool dialect_rule_apply(const DialectRule *rule, GString *text, const Site *site);

/* Runs the rule's own tests, adds their number to *count, and fails at the first wrong result. */
bool dialect_rule_test(const DialectRule *rule, const Isa *isa, size_t *count, GError **error);
