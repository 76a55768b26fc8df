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

/* A stored run has only the titles of its keys. These take one apart again. */
char *title_phrase(const char *title);

/* Empty if the extension has no name, and NULL if the title is of no gap. */
char *title_extension(const char *title);
