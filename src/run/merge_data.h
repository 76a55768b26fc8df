/* What a shard stores beside each record, so that a merge can count it as one run would have: the
 * input's place in the strategy's order, and its diagnoses. One line of text for each. A key is
 * stored as its words, so that a later release can merge the shard. */
#pragma once

#include "cause/diagnosis.h"
#include "explore/strategy.h"

/* `diagnoses` has one for each decoder. */
void merge_data_add(GString *lines, const Admission *admission, const Record *record,
                    const Diagnosis *diagnoses);

/* Splits the record's line at *rest in place, and moves past it. Gives `diagnoses` one for each
 * cause of each answer. Returns false if the line is damaged. */
bool merge_data_next(char **rest, const Record *record, Admission *admission, GArray *diagnoses);
