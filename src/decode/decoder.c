#include "decode/decoder.h"

#include "base/error.h"

#include <string.h>

enum { LONGEST_NAME = 64 };

Decoder decoder_new(const char *name, const char *adapter, const char *worker, const Isa *isa) {
    Decoder decoder = {.name = g_strdup(name),
                       .adapter = g_strdup(adapter),
                       .command = g_ptr_array_new_with_free_func(g_free)};
    g_ptr_array_add(decoder.command, g_strdup(worker));
    g_ptr_array_add(decoder.command, NULL);
    decoder_set(&decoder, "isa", isa->name);
    decoder_set(&decoder, "byte-order", isa->encoding.big_endian ? "big" : "little");
    if (isa->syntax)
        decoder_set(&decoder, "syntax", isa->syntax);
    return decoder;
}

/* The place of a setting in the command, or of the command's closing NULL. */
static char **find_setting(const Decoder *decoder, const char *key) {
    char **setting = (char **)decoder->command->pdata + 1;
    while (*setting && !(g_str_has_prefix(*setting, key) && (*setting)[strlen(key)] == '='))
        setting++;
    return setting;
}

const char *decoder_setting(const Decoder *decoder, const char *key) {
    const char *setting = *find_setting(decoder, key);
    return setting ? setting + strlen(key) + 1 : NULL;
}

void decoder_set(Decoder *decoder, const char *key, const char *value) {
    char **setting = find_setting(decoder, key);
    g_autofree char *old = *setting;
    *setting = g_strconcat(key, "=", value, NULL);
    if (!old)
        g_ptr_array_add(decoder->command, NULL);
}

bool decoder_check_name(const char *name, GError **error) {
    size_t size = strspn(name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "._+-");
    return (g_ascii_isalnum(*name) && !name[size] && size <= LONGEST_NAME) ||
           fail(error,
                "'%s' cannot name a decoder. Use up to %d letters, digits and . _ + -, and start "
                "with a letter or a digit.",
                name, LONGEST_NAME);
}

void decoder_clear(Decoder *decoder) {
    g_free(decoder->name);
    g_free(decoder->adapter);
    g_free(decoder->family);
    g_free(decoder->dialect);
    g_free(decoder->dialect_file);
    g_clear_pointer(&decoder->own_dialect, own_dialect_free);
    g_free(decoder->syntax);
    g_free(decoder->first_words);
    g_free(decoder->users_words);
    g_free(decoder->version);
    g_clear_pointer(&decoder->health, health_free);
    if (decoder->command)
        g_ptr_array_unref(decoder->command);
    *decoder = (Decoder){0};
}

void roster_clear(Roster *roster) {
    while (roster->count)
        decoder_clear(&roster->at[--roster->count]);
}

void roster_watch(Roster *roster) {
    for (size_t d = 0; d < roster->count; d++)
        roster->at[d].health = health_new(roster->at[d].name);
}

DecoderSet roster_broken(const Roster *roster) {
    DecoderSet broken = 0;
    for (size_t d = 0; d < roster->count; d++)
        broken |= health_is_broken(roster->at[d].health) ? only_decoder(d) : 0;
    return broken;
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

void roster_remove(Roster *roster, size_t index) {
    decoder_clear(&roster->at[index]);
    for (roster->count--; index < roster->count; index++)
        roster->at[index] = roster->at[index + 1];
    roster->at[index] = (Decoder){0};
}

char *roster_names(const Roster *roster) {
    GString *names = g_string_new(NULL);
    for (size_t d = 0; d < roster->count; d++)
        g_string_append_printf(names, "%s%s", d ? ", " : "", roster->at[d].name);
    return g_string_free(names, FALSE);
}

void roster_append_names(const Roster *roster, DecoderSet decoders, GString *text) {
    FOR_EACH_DECODER (d, decoders) {
        decoders &= ~only_decoder(d);
        g_string_append(text, roster->at[d].name);
        if (decoders)
            g_string_append(text, decoders & (decoders - 1) ? ", " : " and ");
    }
}
