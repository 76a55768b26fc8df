/* A cause in words. */
#pragma once

#include "cause/ledger.h"

typedef struct {
    char text[PHRASE_CAPACITY];
} Phrase;

/* It starts with a verb. The cause's mnemonics complete one that ends in "for". */
Phrase key_phrase(const CauseKey *key);

/* A key that has only these words, and no id of its own. */
CauseKey key_of_phrase(Verdict verdict, const char *phrase);

/* The phrase, and some of the mnemonics. */
char *cause_title(const Cause *cause);
