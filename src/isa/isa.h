/* An architecture, as its data file describes it. docs/architectures.md explains each key. */
#pragma once

#include "isa/lexicon.h"
#include "isa/rule.h"

typedef struct {
    IniFile *file;
    char *name;
    char *base; /* the shipped architecture of which it is a variant, or else its name */
    char *folder;
    const char *title;
    char *syntax; /* NULL if the architecture has only one */
    Encoding encoding;
    const char *comment; /* what starts a comment in a decoder's text, or NULL */
    Bytes known_bytes;
    const char *known_text;
    bool bare_numbers_are_addresses; /* an immediate has a $ or a # */
    Pattern
        *shared_operand; /* matches an operand whose many forms all instructions share, or NULL */
    Lexicon lexicon;
    GArray *rules;
    GArray *contexts; /* of Bytes: instructions that change how the next one reads */
} Isa;

/* `name` is a shipped architecture, another spelling of one, or the path of a file.
 * `syntax` is NULL for the default. */
Isa *isa_load(const char *name, const char *syntax, GError **error);

void isa_free(Isa *isa);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Isa, isa_free)

GPtrArray *isa_shipped_names(void);

/* A key of the [isa] section, or NULL. */
const char *isa_value(const Isa *isa, const char *key);

static inline unsigned isa_address_bits(const Isa *isa) {
    return isa->encoding.address_bits ? isa->encoding.address_bits : 32;
}

/* NULL for a word in no set. */
static inline const char *isa_register_set(const Isa *isa, const char *word, size_t size) {
    const char *set = lexicon_find(&isa->lexicon, word, size)->register_set;
    return *set ? set : NULL;
}

/* The first rule that applies, or NULL. */
static inline const IsaRule *isa_rule_for(const Isa *isa, const char *text,
                                          const Bytes *instruction) {
    return isa_rules_find(isa->rules, &isa->encoding, text, instruction, &(Bytes){0});
}

/* The same after a context, which may be empty. */
static inline const IsaRule *isa_rule_after(const Isa *isa, const char *text,
                                            const Bytes *instruction, const Bytes *context) {
    return isa_rules_find(isa->rules, &isa->encoding, text, instruction, context);
}
