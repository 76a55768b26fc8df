/* From what the user asked for to a roster of working decoders. */
#pragma once

#include "decode/catalogue.h"

typedef struct {
    const char *names;          /* between commas; NULL for the default decoders */
    const char *blamed;         /* between commas; may be NULL */
    const GPtrArray *externals; /* each NAME=COMMAND; may be NULL */
    const GPtrArray *options;   /* each NAME:KEY=VALUE; may be NULL */
} Choice;

bool choose_decoders(const Choice *choice, const Isa *isa, Roster *roster, GError **error);

/* The syntax to which one of them is bound, by its dialect or by `add`; or NULL. */
char *syntax_of_decoders(const Roster *roster);

/* Loads their own dialects, and starts each once, to learn its version and its abilities. */
bool start_decoders(const Isa *isa, Roster *roster, GError **error);
