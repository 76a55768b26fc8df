/* A run's counts and causes, on a tape. */
#pragma once

#include "base/tape.h"
#include "cause/ledger.h"
#include "run/tally.h"

/* For a tape that plays, the ledger must be empty. */
void snapshot_transcribe(Tape *tape, Tally *tally, Ledger *ledger);
