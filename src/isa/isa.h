/* An architecture, as its data file describes it. docs/architectures.md explains each key. */
#pragma once

#include "base/bytes.h"
#include "base/pattern.h"
#include "isa/lexicon.h"

typedef enum {
    RULE_INVALID,   /* the ISA forbids it */
    RULE_AMBIGUOUS, /* processors differ, or the ISA leaves it open */
    RULE_VARIANT,   /* it belongs to another variant of the ISA */
    RULE_FALLBACK,  /* it is what the bytes mean on a processor that lacks an extension */
    RULE_EXTENSION, /* the encoding needs an extension, although its text does not show that */
} IsaRuleKind;

/* A fact from the ISA's manual. It applies when each pattern that it has matches. */
typedef struct {
    IsaRuleKind kind;
    const char *name;
    const char *why;
    Pattern *text; /* on normalised text */
    Pattern *hex;  /* on the instruction's bytes */
} IsaRule;

typedef struct {
    IniFile *file;
    char *name;
    char *folder;
    const char *title;
    char *syntax;     /* NULL if the architecture has only one */
    uint64_t lengths; /* bit n: an instruction may have n bytes */
    unsigned min_length;
    unsigned max_length;
    bool big_endian;
    const char *comment; /* what starts a comment in a decoder's text, or NULL */
    Bytes known_bytes;
    const char *known_text;
    Bytes prefix_bytes;
    Bytes opcode_prefixes; /* those that may select an instruction */
    Bytes inert_prefix;    /* one byte, or none */
    bool is_prefix[256];
    Lexicon lexicon;
    GArray *rules;
} Isa;

/* `name` is a shipped architecture, another spelling of one, or the path of a file.
 * `syntax` is NULL for the default. */
Isa *isa_load(const char *name, const char *syntax, GError **error);

void isa_free(Isa *isa);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Isa, isa_free)

GPtrArray *isa_shipped_names(void);

/* A key of the [isa] section, or NULL. */
const char *isa_value(const Isa *isa, const char *key);

static inline bool isa_allows_length(const Isa *isa, unsigned length) {
    return length <= MAX_BYTES && (isa->lengths >> length & 1);
}

/* How many prefix bytes lead the input. Its last byte is never counted. */
unsigned isa_prefix_count(const Isa *isa, const Bytes *bytes);

Bytes isa_without_prefixes(const Isa *isa, Bytes instruction);

/* Lengthened to the longest instruction, always with the same bytes, so that a changed input can
 * grow. */
Bytes isa_padded(const Isa *isa, Bytes input);

/* NULL for a word in no set. */
static inline const char *isa_register_set(const Isa *isa, const char *word, size_t size) {
    const char *set = lexicon_find(&isa->lexicon, word, size)->register_set;
    return *set ? set : NULL;
}

/* The first rule that applies, or NULL. */
const IsaRule *isa_rule_for(const Isa *isa, const char *text, const char *hex);
