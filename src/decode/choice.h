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
