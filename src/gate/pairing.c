#include "gate/pairing.h"

#include "base/error.h"

typedef struct {
    const Known *known;
    const Roster *roster;
    DecoderSet single; /* today's decoders that have no partner yet */
    int *partners;
} Pairing;

static void pair(Pairing *pairing, size_t old, int new) {
    if (pairing->partners[old] != UNPAIRED || new < 0 ||
        !has_decoder(pairing->single, (size_t) new))
        return;
    pairing->partners[old] = new;
    pairing->single &= ~only_decoder((size_t) new);
}

static void grant_wish(Pairing *pairing, const char *wish) {
    g_auto(GStrv) names = g_strsplit(wish, "=", 2);
    if (g_strv_length(names) != 2)
        die("--pair is '%s'. Write OLD=NEW, with the names of two decoders.", wish);
    size_t old = 0;
    size_t count = pairing->known->decoders->len;
    while (old < count && !g_str_equal(known_decoder_at(pairing->known, old)->name, names[0]))
        old++;
    if (old == count || pairing->partners[old] != UNPAIRED)
        die("--pair names '%s', which the old run did not test, or which is paired already. Name "
            "each decoder under test at most once.",
            names[0]);
    pair(pairing, old, roster_find(pairing->roster, names[1]));
    if (pairing->partners[old] == UNPAIRED)
        die("--pair names '%s', which the new run did not test, or which is paired already. Name "
            "each decoder under test at most once.",
            names[1]);
}

static void pair_by_adapter(Pairing *pairing, size_t old) {
    const char *adapter = known_decoder_at(pairing->known, old)->adapter;
    size_t suitors = 0;
    for (size_t d = 0; d < pairing->known->decoders->len; d++)
        suitors += pairing->partners[d] == UNPAIRED &&
                   g_str_equal(known_decoder_at(pairing->known, d)->adapter, adapter);
    DecoderSet matches = 0;
    FOR_EACH_DECODER (d, pairing->single) {
        matches |= g_str_equal(pairing->roster->at[d].adapter, adapter) ? only_decoder(d) : 0;
    }
    if (suitors == 1 && __builtin_popcount(matches) == 1)
        pair(pairing, old, (int)first_decoder(matches));
}

int *pair_decoders(const Known *known, const Roster *roster, DecoderSet under_test,
                   const GPtrArray *wishes) {
    size_t count = known->decoders->len;
    Pairing pairing = {known, roster, under_test, g_new(int, count)};
    for (size_t old = 0; old < count; old++)
        pairing.partners[old] = UNPAIRED;
    for (size_t i = 0; wishes && i < wishes->len; i++)
        grant_wish(&pairing, wishes->pdata[i]);
    for (size_t old = 0; old < count; old++)
        pair(&pairing, old, roster_find(roster, known_decoder_at(known, old)->name));
    for (size_t old = 0; old < count; old++)
        pair_by_adapter(&pairing, old);
    return pairing.partners;
}

int *pair_with_file(const Known *known, const Setup *setup, const char *path) {
    int *partners = pair_decoders(known, &setup->roster, setup->under_test, NULL);
    size_t paired = 0;
    for (size_t d = 0; d < known->decoders->len; d++) {
        if (partners[d] == UNPAIRED)
            note("%s is not under test, so its lines in %s are not used.",
                 known_decoder_at(known, d)->name, path);
        else
            paired++;
    }
    if (known->decoders->len && !paired)
        die("%s is about none of the decoders under test. Check --blame, or rename the decoder in "
            "the file.",
            path);
    return partners;
}

json_t *pair_of_decoders_json(const KnownDecoder *old, const Decoder *today) {
    return json_pack("{ss ss ss ss}", "old", old->name, "old_version", old->version, "new",
                     today->name, "new_version", today->version);
}
