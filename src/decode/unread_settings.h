/* Warnings for what an architecture's file says of decoders, and nothing reads. */
#pragma once

#include "decode/catalogue.h"

void warn_of_unread_settings(const Catalogue *catalogue, const Isa *isa);

/* The same for the files in a user's dialect folders. */
void warn_of_unread_dialects(const Catalogue *catalogue, const Isa *isa);

/* The same for a CPU or a feature in a user's file that a started decoder does not know. */
void warn_of_unknown_words(const Decoder *decoder, const Isa *isa);
