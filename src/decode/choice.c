#include "decode/choice.h"

#include "base/error.h"
#include "base/paths.h"
#include "base/words.h"
#include "decode/decoder_option.h"
#include "decode/link.h"
#include "decode/unread_settings.h"

#include <string.h>

static bool add_external(const char *definition, const Isa *isa, Roster *roster, GError **error) {
    g_auto(GStrv) sides = g_strsplit(definition, "=", 2);
    if (g_strv_length(sides) != 2 || !*g_strchug(sides[1]))
        return fail(error, "--external is '%s'. Write NAME=COMMAND.", definition);
    if (!decoder_check_name(sides[0], error))
        return false;
    g_autofree char *relay = worker_path("external");
    Decoder decoder = decoder_new(sides[0], "external", relay, isa);
    decoder.family = g_strconcat("external ", sides[0], NULL);
    decoder.dialect = g_strdup(DEFAULT_DIALECT);
    decoder.takes_any_setting = true;
    decoder_set(&decoder, "known-bytes", bytes_hex(&isa->known_bytes).text);
    decoder_set(&decoder, "command", sides[1]);
    return roster_add(roster, &decoder, error);
}

static bool add_entry(const CatalogueEntry *entry, const char *name, const Isa *isa, Roster *roster,
                      GError **error) {
    Decoder decoder;
    return catalogue_refresh(entry, error) &&
           catalogue_describe(entry, name, isa, &decoder, error) &&
           roster_add(roster, &decoder, error);
}

static bool add_defaults(const Catalogue *catalogue, const Isa *isa, Roster *roster,
                         GError **error) {
    for (size_t i = 0; i < catalogue->entries->len; i++) {
        const CatalogueEntry *entry = catalogue->entries->pdata[i];
        if (entry->is_default && ini_section(isa->file, "decoder", entry->adapter_name) &&
            !add_entry(entry, entry->adapter_name, isa, roster, error))
            return false;
    }
    return true;
}

static bool is_external(const Choice *choice, const char *name) {
    g_autofree char *start = g_strconcat(name, "=", NULL);
    for (size_t i = 0; choice->externals && i < choice->externals->len; i++)
        if (g_str_has_prefix(choice->externals->pdata[i], start))
            return true;
    return false;
}

static bool add_named(const Catalogue *catalogue, const Choice *choice, const Isa *isa,
                      Roster *roster, GError **error) {
    g_auto(GStrv) wanted = split_at(choice->names, ", ");
    for (char **name = wanted; *name; name++) {
        if (is_external(choice, *name) && !catalogue_find(catalogue, *name, NULL))
            continue;
        const CatalogueEntry *entry = catalogue_find(catalogue, *name, error);
        if (!entry || !add_entry(entry, *name, isa, roster, error))
            return false;
    }
    return true;
}

/* Naming a decoder as the one under test is enough to have it run beside the default ones. */
static bool add_blamed(const Catalogue *catalogue, const Choice *choice, const Isa *isa,
                       Roster *roster, GError **error) {
    g_auto(GStrv) names = split_at(choice->blamed, ", ");
    for (char **name = names; *name; name++) {
        const CatalogueEntry *entry = catalogue_find(catalogue, *name, NULL);
        if (entry && roster_find(roster, *name) < 0 && !is_external(choice, *name) &&
            !add_entry(entry, *name, isa, roster, error))
            return false;
    }
    return true;
}

/* A default decoder that does not start is left out, and the user is told: its version may lack the
 * architecture. */
bool start_decoders(const Isa *isa, Roster *roster, GError **error) {
    DecoderSet dispensable = roster->dispensable;
    for (size_t d = 0; d < roster->count; dispensable >>= 1) {
        const char *file = roster->at[d].dialect_file;
        if (file && !(roster->at[d].own_dialect = own_dialect_load(isa, file, error)))
            return false;
        g_autoptr(GError) problem = NULL;
        if (link_probe(&roster->at[d], &problem)) {
            warn_of_unknown_words(&roster->at[d++], isa);
        } else if (has_decoder(dispensable, 0)) {
            note_once("going on without one of the packaged decoders: %s", problem->message);
            roster_remove(roster, d);
        } else {
            return fail(error, "%s", problem->message);
        }
    }
    return true;
}

bool choose_decoders(const Choice *choice, const Isa *isa, Roster *roster, GError **error) {
    g_autoptr(Catalogue) catalogue = catalogue_load(error);
    if (catalogue) {
        warn_of_unread_settings(catalogue, isa);
        warn_of_unread_dialects(catalogue, isa);
    }
    if (!catalogue || !(choice->names ? add_named(catalogue, choice, isa, roster, error)
                                      : add_defaults(catalogue, isa, roster, error)))
        return false;
    roster->dispensable = choice->names ? 0 : all_decoders(roster->count);
    if (!choice->names && !add_blamed(catalogue, choice, isa, roster, error))
        return false;
    for (size_t i = 0; choice->externals && i < choice->externals->len; i++)
        if (!add_external(choice->externals->pdata[i], isa, roster, error))
            return false;
    for (size_t i = 0; choice->options && i < choice->options->len; i++) {
        int changed = decoder_option_apply(choice->options->pdata[i], catalogue, roster, error);
        if (changed < 0)
            return false;
        roster->dispensable &= ~only_decoder((size_t)changed);
    }
    return true;
}

char *syntax_of_decoders(const Roster *roster) {
    char *syntax = NULL;
    for (const Decoder *one = roster->at; !syntax && one < roster->at + roster->count; one++) {
        syntax = one->dialect_file ? own_dialect_syntax(one->dialect_file) : NULL;
        syntax = syntax ? syntax : g_strdup(one->syntax);
    }
    return syntax;
}
