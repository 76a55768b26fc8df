/* A dialect's entry: one piece of text for another, with slots for what varies, as in
 * `[rel N]` => `[rip+N]` from=end. docs/dialects.md explains the notation. */
#pragma once

#include "isa/isa.h"
#include "text/site.h"

typedef struct Entry Entry;

/* What follows two blanks and a semicolon is a remark. */
Entry *entry_parse(const Isa *isa, const char *source, GError **error);

void entry_free(Entry *entry);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Entry, entry_free)

/* Every text that the entry matches has this in it. */
const char *entry_needle(const Entry *entry);

bool entry_rejects(const Entry *entry);

/* Replaces each match, and returns whether there was one. An entry for `invalid` leaves no text. */
bool entry_apply(const Entry *entry, GString *text, const Site *site);
