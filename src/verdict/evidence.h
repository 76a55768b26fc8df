/* All that is known about one input. evidence/ fills it in; the verdicts are a pure function of it.
 * A "reader" is a decoder that gave an instruction's text. */
#pragma once

#include "decode/answer.h"
#include "decode/decoder.h"
#include "oracle/oracle.h"

/* Whether a decoder that rejected the input knows the instruction that others see in it. */
typedef enum {
    SUPPORT_NOT_ASKED,
    LACKS_INSTRUCTION,
    LACKS_EXTENSION,
    KNOWS_INSTRUCTION,
} SupportKind;

typedef struct {
    SupportKind kind;
    const char *extension;      /* one that the instruction needs; it may be NULL */
    Bytes neighbour;            /* for KNOWS_INSTRUCTION: a form of it that the decoder accepts */
    const char *neighbour_text; /* normalised; NULL if it is the rejected text's own encoding */
    bool is_unproven;           /* no assembler shows that what it lacks exists */
} Support;

/* What the decoders make of a text's reassembled bytes. */
typedef struct {
    DecoderSet accepting;     /* they read those bytes as this instruction */
    DecoderSet misreading;    /* they read them as something else, or under another name */
    DecoderSet objecting;     /* readers that give them another text than the input */
    DecoderSet doubting;      /* readers that do so with a text which does not give them back */
    const char *const *texts; /* each decoder's, normalised; NULL if they were not asked */
} Redecode;

typedef struct {
    const char *name; /* the decoder's, which breaks ties */
    Answer answer;
    const char *normal; /* the normalised text; NULL unless it is a reader */
    Claim claims[ORACLES];
    bool lone_prefix;    /* its text is only prefixes, which says "no instruction here" */
    bool may_join;       /* others may join this instruction to the next, by convention */
    bool takes_more;     /* it reads on if bytes follow the input */
    Bytes reassembled;   /* from the first clean assembly; empty if there is none */
    bool keeps_opcode;   /* those are the input's, but for the prefixes */
    bool is_cut_to_fit;  /* one assembler gives the input only by cutting a number */
    DecoderSet agreeing; /* readers with its length, and its text or its reassembled bytes */
    Redecode redecode;
    Support support;
} DecoderEvidence;

typedef struct {
    Input input;
    DecoderEvidence *of; /* one for each decoder */
    DecoderSet asked;    /* those that can be told its address and context */
    DecoderSet readers;
    DecoderSet rejecters;     /* they rejected it, or gave only a prefix */
    DecoderSet marking;       /* readers that call it unpredictable */
    DecoderSet right_on_rest; /* readers whose text is right for the bytes after a lone prefix */
    const char *context;      /* the text of input.after; NULL if none is confirmed */
} Evidence;

/* Whether any oracle claims this. */
static inline bool claimed(const DecoderEvidence *own, ClaimKind kind) {
    for (OracleKind oracle = 0; oracle < ORACLES; oracle++)
        if (own->claims[oracle].kind == kind)
            return true;
    return false;
}

static inline bool round_trips(const DecoderEvidence *own) {
    return claimed(own, CLAIM_SAME_BYTES);
}

DecoderSet evidence_claiming(const Evidence *evidence, DecoderSet decoders, ClaimKind kind);

/* The gravest claim against a text, and of those the one with most authority. */
const Claim *gravest_objection(const DecoderEvidence *own);

/* Of some readers, the one whose text is best supported. A tie goes to the first name in the
 * alphabet, and never to a place in --decoders. The set must not be empty. */
size_t evidence_best_reader(const Evidence *evidence, DecoderSet readers);
