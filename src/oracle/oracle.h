/* An oracle knows something about instructions that does not come from a decoder: an assembler,
 * the ISA's rules, or the processor. Each takes a batch of questions, and makes one claim for each.
 * verdict/ weighs the claims by their kind and their authority. */
#pragma once

#include "base/input.h"

typedef enum {
    CLAIM_NONE,
    CLAIM_SAME_BYTES,    /* the text stands for just the bytes that were decoded */
    CLAIM_OTHER_BYTES,   /* it stands for others */
    CLAIM_UNKNOWN,       /* the oracle does not know its mnemonic or a name in it */
    CLAIM_REFUSED,       /* it knows the mnemonic, and refuses or warns about these operands */
    CLAIM_UNPREDICTABLE, /* the ISA leaves the result open */
    CLAIM_FORBIDDEN,     /* it breaks a rule of the ISA */
    CLAIM_AMBIGUOUS,     /* these six are as the kinds of IsaRule */
    CLAIM_VARIANT,
    CLAIM_FALLBACK,
    CLAIM_EXTENSION,
    CLAIM_WRONG,
    CLAIM_VALID,
    CLAIM_RUNS,
    CLAIM_TRAPS, /* as an undefined instruction */
} ClaimKind;

/* From the weakest. */
typedef enum {
    AUTHORITY_TABLES, /* those of one family of tools, which its decoders share */
    AUTHORITY_MANUAL,
    AUTHORITY_EXECUTION,
} Authority;

typedef struct {
    ClaimKind kind : 8;
    Authority authority : 8;
    uint8_t length;     /* for CLAIM_RUNS */
    bool yields;        /* it is void if any reader's text round-trips */
    const char *name;   /* of the assembler, the ISA rule, or what ran it */
    const char *why;    /* the assembler's message, or the rule's reason; may be NULL */
    const Bytes *bytes; /* what an assembler gave, even with a warning, or the rule's example */
} Claim;

typedef struct {
    const Input *input;
    unsigned length;     /* of the instruction, as its decoder has it */
    const char *text;    /* normalised; equal texts cost less if they are one pointer */
    const char *context; /* the text of input->after, or NULL */
    Claim *claim;
} Question;

/* The first two are as in AssemblerKind. */
typedef enum { ORACLE_GNU_AS, ORACLE_LLVM_MC, ORACLE_RULES, ORACLE_PROCESSOR, ORACLES } OracleKind;

typedef struct {
    /* `questions` holds Question, and `store` keeps what their claims point to. */
    void (*ask)(const void *source, const GArray *questions, GStringChunk *store);
    const void *source; /* NULL if the oracle is absent */
} Oracle;

static inline GArray *question_array_new(void) {
    return g_array_new(FALSE, FALSE, sizeof(Question));
}

static inline Question *question_at(const GArray *questions, size_t index) {
    return &g_array_index(questions, Question, index);
}

static inline void question_append(GArray *questions, Question question) {
    g_array_append_val(questions, question);
}

static inline void oracle_ask(const Oracle *oracle, const GArray *questions, GStringChunk *store) {
    if (oracle->source && questions->len)
        oracle->ask(oracle->source, questions, store);
}
