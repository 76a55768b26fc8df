/* --decoder-option: NAME:KEY=VALUE replaces a setting, and NAME:KEY+=VALUE adds to its list.
 * Teasel itself reads the keys family, dialect and strict; the rest go to the decoder. */
#pragma once

#include "decode/catalogue.h"

/* Returns the index of the decoder that it changed, or -1. */
int decoder_option_apply(const char *option, const Catalogue *catalogue, Roster *roster,
                         GError **error);
