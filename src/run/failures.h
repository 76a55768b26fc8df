/* Crashes and hangs that a run has met outside the inputs that it judged. */
#pragma once

#include "cause/ledger.h"
#include "store/store.h"

/* Returns Admissions: a broken decoder's witnesses and, unless the run is over, those of one that
 * has no such cause yet. No decoder counts as broken for what it does from now on. */
GArray *unjudged_failures(const Setup *setup, const Ledger *ledger, bool is_over);

/* Sets `health`, by decoder. `earlier` is that of the run before it was resumed, or NULL. */
void summary_set_health(json_t *summary, const Roster *roster, const json_t *earlier);

/* Adds the `health` of another part of the run, which may be NULL. */
void summary_add_health(json_t *summary, json_t *other);
