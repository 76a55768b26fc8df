#include "gate/kept.h"

#include "gate/pairing.h"
#include "report/decoder_names.h"
#include "text/fields.h"

#include <string.h>

typedef struct {
    DecoderNames decoders;
    GHashTable *by_mnemonic[MAX_DECODERS]; /* to the shortest and then lowest Input */
} Choosing;

/* A stored run has no list of prefix words, and an input with one loses to a shorter one anyway. */
static char *first_word(const char *text) {
    text += strspn(text, " ");
    return g_strndup(text, strspn(text, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "._+-"));
}

static bool is_plainer(const Input *input, const Input *other) {
    int order = input->bytes.size - other->bytes.size;
    return (order ? order : input_compare(input, other)) < 0;
}

static void offer_record(const Record *record, void *context) {
    const Choosing *choosing = context;
    FOR_EACH_DECODER (d, choosing->decoders.under_test & all_decoders(record->count)) {
        const Decoding *own = &record->of[d];
        if (!own->text || verdict_without_details(own->verdict) != VERDICT_CORRECT)
            continue;
        Input input = input_with(&record->input, bytes_cut(&record->input.bytes, own->length));
        input = own->is_unplaced ? (Input){input.bytes} : input;
        /* A text that is only a prefix takes less than the input, and is a rejection. */
        bool is_whole = true;
        for (size_t other = 0; other < record->count; other++)
            is_whole &= record->of[other].length <= own->length;
        g_autofree char *mnemonic = first_word(own->text);
        const Input *best = g_hash_table_lookup(choosing->by_mnemonic[d], mnemonic);
        if (*mnemonic && is_whole && !input.after.size && (!best || is_plainer(&input, best)))
            g_hash_table_insert(choosing->by_mnemonic[d], g_steal_pointer(&mnemonic),
                                g_memdup2(&input, sizeof input));
    }
}

static bool names_include(const json_t *names, const char *name) {
    for (size_t i = 0; i < json_array_size(names); i++)
        if (g_strcmp0(json_string_value(json_array_get(names, i)), name) == 0)
            return true;
    return false;
}

static bool decoded_known_instruction(Store *store, const char *name) {
    const json_t *instruction = json_object_get(store_summary(store), "known_instruction");
    return names_include(json_object_get(instruction, "decoders"), name);
}

void kept_from_run(Store *store, Known *known) {
    Choosing choosing = {decoder_names_of_summary(store_summary(store))};
    FOR_EACH_DECODER (d, choosing.decoders.under_test) {
        choosing.by_mnemonic[d] = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    }
    store_visit_records(store, offer_record, &choosing);
    Input instruction =
        json_input(json_object_get(store_summary(store), "known_instruction"), "hex");
    FOR_EACH_DECODER (d, choosing.decoders.under_test) {
        size_t decoder = known_decoder(known, choosing.decoders.names[d]);
        if (decoded_known_instruction(store, choosing.decoders.names[d]))
            g_array_append_vals(known->kept, &(Kept){decoder, KNOWN_INSTRUCTION, instruction}, 1);
        GHashTableIter next;
        g_hash_table_iter_init(&next, choosing.by_mnemonic[d]);
        for (void *mnemonic = NULL, *input = NULL;
             g_hash_table_iter_next(&next, &mnemonic, &input);)
            g_array_append_vals(known->kept,
                                &(Kept){decoder, known_keep(known, mnemonic), *(Input *)input}, 1);
        g_hash_table_unref(choosing.by_mnemonic[d]);
    }
}

GArray *kept_today(const Setup *setup, const Known *known, const int *partners) {
    GArray *today = g_array_new(FALSE, FALSE, sizeof(Kept));
    DecoderSet held = 0;
    for (size_t i = 0; i < known->kept->len; i++) {
        Kept kept = *kept_at(known->kept, i);
        if (partners[kept.decoder] == UNPAIRED)
            continue;
        kept.decoder = (size_t)partners[kept.decoder];
        held |= only_decoder(kept.decoder);
        g_array_append_val(today, kept);
    }
    FOR_EACH_DECODER (d, setup->under_test & ~held) {
        if (ini_section(setup->isa->file, "decoder", setup->roster.at[d].adapter))
            g_array_append_vals(today, &(Kept){d, KNOWN_INSTRUCTION, {setup->isa->known_bytes}}, 1);
    }
    return today;
}

bool *kept_find_lost(const Setup *setup, const GArray *kept) {
    bool *is_lost = g_new0(bool, kept->len + 1);
    g_auto(WorkerSet) workers = {.roster = &setup->roster};
    g_auto(Answers) answers = {0};
    FOR_EACH_DECODER (d, setup->under_test) {
        g_autoptr(GArray) inputs = input_array_new();
        for (size_t i = 0; i < kept->len; i++)
            if (kept_at(kept, i)->decoder == d)
                input_append(inputs, kept_at(kept, i)->input);
        worker_set_ask(&workers, d, inputs, &answers);
        for (size_t i = 0, next = 0; i < kept->len; i++)
            if (kept_at(kept, i)->decoder == d)
                is_lost[i] = answers.at[next++].kind == ANSWER_REJECTED;
    }
    return is_lost;
}

static void note_readers(const Record *record, void *readers) {
    for (size_t d = 0; d < record->count; d++)
        *(DecoderSet *)readers |= record->of[d].text ? only_decoder(d) : 0;
}

DecoderSet silent_decoders(const Setup *setup, Store *store) {
    DecoderSet silent = 0;
    FOR_EACH_DECODER (d, setup->under_test & ~roster_broken(&setup->roster)) {
        silent |= decoded_known_instruction(store, setup->roster.at[d].name) ? 0 : only_decoder(d);
    }
    DecoderSet readers = 0;
    if (silent)
        store_visit_records(store, note_readers, &readers);
    return readers ? silent & ~readers : 0;
}
