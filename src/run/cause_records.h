/* The cause records that a run stores. */
#pragma once

#include "cause/ledger.h"
#include "run/thread_pool.h"
#include "store/store.h"

/* A JSON array, in the order of rank. It is quick, and lacks what a prepared witness shows. */
json_t *cause_records_draft(const Setup *setup, const Ledger *ledger);

/* The same, whole. It judges more inputs, in `tasks` tasks for the thread pool. */
json_t *cause_records_finish(const Setup *setup, const Ledger *ledger, ThreadPool *pool,
                             size_t tasks);
