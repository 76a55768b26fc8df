#pragma once

#include "cause/key.h"

/* The words for a key whose symptom is SYMPTOM_DETAIL. */
char *word_details(const CauseKey *key);
