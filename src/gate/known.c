#include "gate/known.h"

#include <string.h>
#include <xxhash.h>

static void clear_cause(void *cause) {
    g_array_unref(((KnownCause *)cause)->examples);
}

Known *known_new(void) {
    Known *known = g_new(Known, 1);
    *known = (Known){"",
                     "",
                     "",
                     g_array_new(FALSE, FALSE, sizeof(KnownDecoder)),
                     g_array_new(FALSE, FALSE, sizeof(KnownCause)),
                     g_array_new(FALSE, FALSE, sizeof(Kept)),
                     g_string_chunk_new(4096)};
    g_array_set_clear_func(known->causes, clear_cause);
    return known;
}

void known_free(Known *known) {
    g_array_unref(known->decoders);
    g_array_unref(known->causes);
    g_array_unref(known->kept);
    g_string_chunk_free(known->texts);
    g_free(known);
}

const char *known_keep(Known *known, const char *text) {
    char *copy = g_string_chunk_insert(known->texts, text);
    for (char *next = copy; *next; next++)
        if (!g_ascii_isprint(*next))
            *next = '?';
    return copy;
}

size_t known_decoder(Known *known, const char *name) {
    for (size_t d = 0; d < known->decoders->len; d++)
        if (g_str_equal(known_decoder_at(known, d)->name, name))
            return d;
    g_array_append_vals(known->decoders, &(KnownDecoder){known_keep(known, name), "", ""}, 1);
    return known->decoders->len - 1;
}

KnownCause *known_add_cause(Known *known, const char *decoder, Verdict verdict, const char *id,
                            const char *title) {
    KnownCause cause = {known_decoder(known, decoder),
                        verdict,
                        known_keep(known, id),
                        known_keep(known, title),
                        "",
                        g_array_new(FALSE, FALSE, sizeof(Example)),
                        .comment = ""};
    g_array_append_val(known->causes, cause);
    return known_cause_at(known, known->causes->len - 1);
}

Digest answer_digest(const Decoding *decoding) {
    const char *text = decoding->text ? decoding->text : "";
    text = verdict_is_failure(decoding->verdict) ? verdict_name(decoding->verdict) : text;
    uint64_t hash = XXH3_64bits_withSeed(text, strlen(text), decoding->length);
    Digest digest;
    snprintf(digest.text, sizeof digest.text, "%06x", (unsigned)hash & 0xffffffU);
    return digest;
}
