#include "decode/decoder.h"

#include "base/error.h"

void decoder_clear(Decoder *decoder) {
    g_free(decoder->name);
    g_free(decoder->adapter);
    g_free(decoder->family);
    g_free(decoder->version);
    if (decoder->command)
        g_ptr_array_unref(decoder->command);
    *decoder = (Decoder){0};
}

void roster_clear(Roster *roster) {
    while (roster->count)
        decoder_clear(&roster->at[--roster->count]);
}

int roster_find(const Roster *roster, const char *name) {
    for (size_t i = 0; i < roster->count; i++)
        if (g_str_equal(roster->at[i].name, name))
            return (int)i;
    return -1;
}

bool roster_add(Roster *roster, Decoder *decoder, GError **error) {
    if (roster->count == MAX_DECODERS) {
        fail(error, "more decoders than the limit of %d. Name fewer.", MAX_DECODERS);
    } else if (roster_find(roster, decoder->name) >= 0) {
        fail(error, "two decoders are called '%s'. Name each once.", decoder->name);
    } else {
        roster->at[roster->count++] = *decoder;
        *decoder = (Decoder){0};
        return true;
    }
    decoder_clear(decoder);
    return false;
}
