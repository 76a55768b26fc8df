/* A run's causes, as its findings add up. */
#pragma once

#include "cause/diagnosis.h"

enum { MOST_EXAMPLES = 5 };

typedef struct {
    Diagnosis best; /* of the finding with the plainest witness */
    size_t decoder;
    uint64_t count;
    uint64_t steering; /* findings in control flow or addresses */
    GHashTable *stems; /* the set of its mnemonics */
    Input examples[MOST_EXAMPLES];
    char example_stems[MOST_EXAMPLES][NAME_CAPACITY];
    size_t example_count;
} Cause;

typedef struct {
    GPtrArray *causes; /* in the order in which they were found */
    GHashTable *by_id;
} Ledger;

Ledger *ledger_new(void);
void ledger_free(Ledger *ledger);

void ledger_add(Ledger *ledger, size_t decoder, const Diagnosis *diagnosis);

/* The result does not depend on how the findings were split among ledgers. */
void ledger_merge(Ledger *ledger, const Ledger *part);

size_t ledger_count_blaming(const Ledger *ledger);

/* The causes from the most to the least important. The ledger keeps owning them. */
GPtrArray *ledger_ranked(const Ledger *ledger);

/* Its mnemonics, sorted. The cause keeps owning them. */
GPtrArray *cause_stems(const Cause *cause);
