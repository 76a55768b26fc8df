/* The instructions that --only and --extension keep a run to. */
#pragma once

#include "base/hash_set.h"
#include "text/dialect.h"

typedef struct {
    GPtrArray *names; /* mnemonics or stems in lower case, with * and ? as in a shell */
    HashSet outlines; /* forms of mnemonics that also have others, outside the focus */
    const Dialect *stems;
    bool is_narrow; /* it has so few forms that every probe of a field is judged */
} Focus;

Focus focus_new(const Dialect *stems);
void focus_clear(Focus *focus);

/* A text's mnemonic in lower case, and its stem. */
char *focus_mnemonic(const Isa *isa, const char *text);
char *focus_stem(const Focus *focus, const char *mnemonic);

/* Whether a name stands for a mnemonic. */
bool focus_name_fits(const Focus *focus, const char *name, const char *mnemonic);

bool focus_has(const Focus *focus, const Isa *isa, const char *text);
