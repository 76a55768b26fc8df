/* Normalisation (section IV-B1): rules and entries that respell a text for the assemblers.
 * docs/dialects.md explains how to write them. */
#pragma once

#include "text/entry.h"

typedef struct Dialect Dialect;

/* The steps of the named files in the architecture's dialect folders, in order. A name with no
 * file has none. `names` ends with NULL. */
Dialect *dialect_load(const Isa *isa, const char *const *names, GError **error);

/* The same for one name. A bad file ends the program. */
Dialect *dialect_require(const Isa *isa, const char *name);

/* Takes the file over. Its rules come first, and then its entries by their numbers. */
Dialect *dialect_of_file(const Isa *isa, IniFile *file, GError **error);

/* One line of an [entries] section. */
Entry *dialect_read_entry(const Isa *isa, const IniEntry *place, unsigned *turn, GError **error);

void dialect_free(Dialect *dialect);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Dialect, dialect_free)

/* Makes it read a branch's target as an offset from there, if the origin is set. */
void dialect_count_targets_from(Dialect *dialect, const Origin *origin);

/* Of the architecture's file and of every file in its dialect folders, whatever their comments. */
char *dialect_checksum(const Isa *isa);

/* Respells a plain text in place. An absolute target becomes an offset from the instruction, so a
 * right text comes out the same at every address. If `trace` is given, it gets a line for each step
 * that changed the text: the step, a tab and the result. */
void dialect_apply(const Dialect *dialect, GString *text, const Site *site, GString *trace);

static inline void dialect_respell(const Dialect *dialect, GString *text, unsigned length,
                                   uint64_t address) {
    dialect_apply(dialect, text, &(Site){length, address}, NULL);
}

/* Whether a rule has `target`. A dialect with none was written for address 0. */
bool dialect_subtracts_addresses(const Dialect *dialect);

/* Runs each rule's own tests, adds their number to *count, and fails at the first wrong result. */
bool dialect_self_test(const Dialect *dialect, const Isa *isa, size_t *count, GError **error);
