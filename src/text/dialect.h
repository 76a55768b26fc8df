/* Normalisation (section IV-B1): rules from dialects/ that respell a text for the assemblers.
 * docs/architectures.md explains how to write one. */
#pragma once

#include "isa/isa.h"

typedef struct Dialect Dialect;

/* The rules of the named files in the architecture's dialect folders, in order. A name with no
 * file has no rules. `names` ends with NULL. */
Dialect *dialect_load(const Isa *isa, const char *const *names, GError **error);

/* The same for one name. A bad file ends the program. */
Dialect *dialect_require(const Isa *isa, const char *name);

void dialect_free(Dialect *dialect);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Dialect, dialect_free)

/* Of the architecture's file and of every file in its dialect folders, whatever their comments. */
char *dialect_checksum(const Isa *isa);

/* Respells a plain text in place. `length` and `address` are those of its instruction; an absolute
 * target becomes an offset from it, so a right text comes out the same at every address. */
void dialect_respell(const Dialect *dialect, GString *text, unsigned length, uint64_t address);

/* Whether a rule has `target`. A dialect with none was written for address 0. */
bool dialect_subtracts_addresses(const Dialect *dialect);

/* Runs each rule's own tests, adds their number to *count, and fails at the first wrong result. */
bool dialect_self_test(const Dialect *dialect, const Isa *isa, size_t *count, GError **error);
