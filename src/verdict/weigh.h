/* How many voices it takes to settle a question. Decoders that share their tables are a family, and
 * have one voice. */
#pragma once

#include "decode/decoder.h"
#include "oracle/oracle.h"

/* What the verdicts need to know about the decoders and the ISA, whatever the input. */
typedef struct {
    size_t decoders;
    DecoderSet kin[MAX_DECODERS];   /* each decoder's family, itself included */
    DecoderSet oracle_kin[ORACLES]; /* the decoders that share its tables */
    /* Of those, the ones of its own project that are no newer than it, and that are newer: */
    DecoderSet oracle_peers[ORACLES];
    DecoderSet oracle_heirs[ORACLES];
    DecoderSet strict;     /* they check more than the assemblers do */
    DecoderSet discerning; /* they reject nothing that is only unpredictable */
    uint64_t lengths;      /* as in Encoding */
    bool spare_bits_count; /* the ISA lets a decoder reject bits that no assembler sets */
} Families;

typedef enum {
    TO_CORROBORATE,         /* to be more than one family's word */
    TO_OUTVOTE,             /* a text or a length that reassembly does not refute */
    TO_OVERRULE_REJECTION,  /* of an encoding that no assembler produces */
    TO_OVERRULE_ACCEPTANCE, /* of the same */
} Burden;

/* The decoders that say one thing, and the claims that back them. */
typedef struct {
    DecoderSet decoders;
    const Claim *claims[ORACLES];
} Side;

/* Whether a side meets a burden against each of its opponents. */
bool outweighs(const Families *families, Side side, Burden burden, DecoderSet opponents);

static inline bool are_corroborated(const Families *families, DecoderSet decoders) {
    return outweighs(families, (Side){decoders}, TO_CORROBORATE, 0);
}
