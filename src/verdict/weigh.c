#include "verdict/weigh.h"

/* What may speak for a side besides its number. A relative is one of the opponent's. */
enum {
    LENIENT_OPPONENT = 1 << 0,
    RELATIVE = 1 << 1,
    STRICT = 1 << 2,
    LENIENT_RELATIVE = 1 << 3, /* a strict one also rejects what is only unpredictable */
    STRICT_STRANGER = 1 << 4,
    SPARE_BITS_COUNT = 1 << 5,
    EXECUTION = 1 << 6,
    MANUAL = 1 << 7,
    DISCERNING = 1 << 8,
};

/* A side meets a burden if it has the families and all the traits of any one row. */
static const struct {
    Burden burden;
    unsigned families;
    unsigned traits;
} weights[] = {
    {TO_CORROBORATE, 2, 0},
    {TO_CORROBORATE, 0, EXECUTION},
    {TO_CORROBORATE, 0, MANUAL},
    {TO_OUTVOTE, 3, LENIENT_OPPONENT},
    {TO_OUTVOTE, 2, LENIENT_OPPONENT | RELATIVE},
    {TO_OUTVOTE, 2, STRICT},
    {TO_OVERRULE_REJECTION, 3, LENIENT_OPPONENT},
    {TO_OVERRULE_REJECTION, 2, LENIENT_OPPONENT | RELATIVE},
    {TO_OVERRULE_REJECTION, 2, LENIENT_OPPONENT | STRICT},
    {TO_OVERRULE_REJECTION, 3, STRICT},
    {TO_OVERRULE_REJECTION, 2, STRICT | RELATIVE},
    {TO_OVERRULE_ACCEPTANCE, 2, LENIENT_OPPONENT | LENIENT_RELATIVE},
    {TO_OVERRULE_ACCEPTANCE, 2, LENIENT_OPPONENT | STRICT_STRANGER},
    {TO_OVERRULE_ACCEPTANCE, 2, LENIENT_OPPONENT | SPARE_BITS_COUNT},
    {TO_OVERRULE_ACCEPTANCE, 1, LENIENT_OPPONENT | DISCERNING},
};

static bool meets(Burden burden, unsigned families, unsigned traits) {
    for (size_t i = 0; i < G_N_ELEMENTS(weights); i++)
        if (weights[i].burden == burden && families >= weights[i].families &&
            !(weights[i].traits & ~traits))
            return true;
    return false;
}

static unsigned traits_against(const Families *families, DecoderSet side, size_t opponent) {
    DecoderSet relatives = side & families->kin[opponent];
    return (has_decoder(families->strict, opponent) ? 0 : LENIENT_OPPONENT) |
           (relatives ? RELATIVE : 0) | (relatives & ~families->strict ? LENIENT_RELATIVE : 0) |
           (side & families->strict & ~relatives ? STRICT_STRANGER : 0);
}

bool outweighs(const Families *families, Side side, Burden burden, DecoderSet opponents) {
    unsigned voices = 0;
    unsigned traits = (side.decoders & families->strict ? STRICT : 0) |
                      (side.decoders & families->discerning ? DISCERNING : 0) |
                      (families->spare_bits_count ? SPARE_BITS_COUNT : 0);
    for (DecoderSet rest = side.decoders; rest; voices++)
        rest &= ~families->kin[first_decoder(rest)];
    for (OracleKind kind = 0; kind < ORACLES; kind++) {
        const Claim *claim = side.claims[kind];
        voices += claim && !(families->oracle_kin[kind] & side.decoders);
        traits |= claim && claim->authority == AUTHORITY_EXECUTION ? EXECUTION : 0;
        traits |= claim && claim->authority == AUTHORITY_MANUAL ? MANUAL : 0;
    }
    FOR_EACH_DECODER (d, opponents) {
        if (!meets(burden, voices, traits | traits_against(families, side.decoders, d)))
            return false;
    }
    return opponents || meets(burden, voices, traits);
}
