/* An ISA rule: what the ISA's manual says about some instructions, and an assembler does not check.
 * It picks them by their text, their prefixes, their opcode, their named fields and their context.
 */
#pragma once

#include "base/pattern.h"
#include "isa/encoding.h"

typedef enum {
    RULE_INVALID,   /* the ISA forbids it */
    RULE_AMBIGUOUS, /* processors differ, or the ISA leaves it open */
    RULE_VARIANT,   /* it belongs to another variant of the ISA */
    RULE_FALLBACK,  /* it is what the bytes mean on a processor that lacks an extension */
    RULE_EXTENSION, /* the encoding needs an extension, although its text does not show that */
    RULE_WRONG,     /* no bytes have this text, although an assembler may take it */
    RULE_VALID,     /* the ISA defines it, although no assembler produces it */
} IsaRuleKind;

/* It applies when every test that it has holds. */
typedef struct {
    IsaRuleKind kind;
    const char *name;
    const char *why;
    Bytes example;
    bool yields;   /* to any text that round-trips */
    Pattern *text; /* on normalised text */
    Pattern *hex;  /* on all the instruction's bytes */
    OpcodeSet *opcode;
    OpcodeSet *context; /* of the instruction before */
    GArray *prefix_tests;
    GArray *field_tests;
} IsaRule;

/* The IsaRules of an architecture's file, in order; NULL after an error. */
GArray *isa_rules_load(const IniFile *file, const Encoding *encoding, GError **error);

/* The first that applies, or NULL. */
const IsaRule *isa_rules_find(const GArray *rules, const Encoding *encoding, const char *text,
                              const Bytes *instruction, const Bytes *context);

/* Whether it asks nothing of the instruction's bytes. */
bool rule_reads_only_text(const IsaRule *rule);
