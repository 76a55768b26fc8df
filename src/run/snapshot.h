/* A run's counts and causes, on a serializer. */
#pragma once

#include "base/serializer.h"
#include "cause/ledger.h"
#include "run/tally.h"

/* For a serializer that reads, the ledger must be empty. */
void snapshot_transcribe(Serializer *serializer, Tally *tally, Ledger *ledger);
