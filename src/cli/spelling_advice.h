/* Telling the user at the start of a run that a decoder's spelling is not understood. */
#pragma once

#include "cli/setup_options.h"

void advise_on_spelling(const Setup *setup);
