/* Decoders are surveyed one by one, until each name has matched. */
#include "run/find_focus.h"

#include "base/error.h"
#include "base/nearest.h"
#include "base/words.h"
#include "evidence/extension_of.h"
#include "explore/outline.h"
#include "run/survey.h"

#include <string.h>

enum { MOST_NARROW_FORMS = 100 };

/* The names of one option. */
typedef struct {
    const char *option;
    const char *noun;
    char **names;
    GHashTable *matched; /* the set of those that have */
    GHashTable *known;   /* the set of all that could have */
} Wish;

static Wish wish_new(const char *option, const char *noun, const char *list) {
    g_autofree char *lower = list ? g_ascii_strdown(list, -1) : NULL;
    Wish wish = {option, noun, split_at(lower, ", "), g_hash_table_new(NULL, NULL),
                 g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    if (list && !*wish.names)
        die("%s names no %s. Give one, or several between commas.", option, noun);
    return wish;
}

static void wish_clear(Wish *wish) {
    g_strfreev(wish->names);
    g_hash_table_unref(wish->matched);
    g_hash_table_unref(wish->known);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Wish, wish_clear)

static const char *first_unmatched(const Wish *wish) {
    char **name = wish->names;
    while (*name && g_hash_table_contains(wish->matched, *name))
        name++;
    return *name;
}

static void require_matched(const Wish *wish, const Exploration *exploration) {
    const char *name = first_unmatched(wish);
    if (!name)
        return;
    g_autofree char *nearest = nearest_words(name, wish->known);
    die("%s names '%s', but no decoder shows such %s on %s%s.%s%s%s", wish->option, name,
        g_str_equal(wish->noun, "mnemonic") ? "a mnemonic" : "an extension", exploration->isa->name,
        exploration->mask.bits ? " within the mask" : "", *nearest ? " The nearest are " : "",
        nearest, *nearest ? "." : "");
}

/* AVX512_FP16 and avx-512-fp16 are one name. */
static char *bare_name(const char *name) {
    GString *bare = g_string_new(NULL);
    for (; *name; name++)
        if (!strchr("-_. ", *name))
            g_string_append_c(bare, g_ascii_tolower(*name));
    return g_string_free(bare, FALSE);
}

/* An instruction may have either of several, as in "sve or sme". */
static bool note_extension(Wish *wish, const char *extension) {
    if (!extension)
        return false;
    g_auto(GStrv) choices = g_strsplit(extension, " or ", 0);
    bool is_wanted = false;
    for (char **choice = choices; *choice; choice++) {
        g_hash_table_add(wish->known, g_strdup(*choice));
        g_autofree char *bare = bare_name(*choice);
        for (char **name = wish->names; *name; name++) {
            g_autofree char *pattern = bare_name(*name);
            if (g_pattern_match_simple(pattern, bare)) {
                g_hash_table_add(wish->matched, *name);
                is_wanted = true;
            }
        }
    }
    return is_wanted;
}

static void take_mnemonics(Wish *wish, const Isa *isa, const Answers *answers, size_t count,
                           const Focus *focus) {
    for (size_t i = 0; *wish->names && i < count; i++) {
        char *mnemonic = focus_mnemonic(isa, answers->at[i].length ? answers->at[i].text : "");
        if (!g_hash_table_add(wish->known, mnemonic))
            continue;
        for (char **name = wish->names; *name; name++)
            if (focus_name_fits(focus, *name, mnemonic))
                g_hash_table_add(wish->matched, *name);
    }
    g_hash_table_remove(wish->known, "");
}

/* A mnemonic that only these extensions have is taken with all its forms. */
static void take_extensions(Wish *wish, Judge *judge, size_t decoder, const GArray *forms,
                            const Answers *answers, Focus *focus) {
    const Isa *isa = judge->setup->isa;
    g_autofree const char **extensions = extensions_of(judge, decoder, forms, answers);
    g_autoptr(GHashTable) inside = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) outside = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t i = 0; i < forms->len; i++) {
        if (!answers->at[i].length)
            continue;
        bool is_wanted = note_extension(wish, extensions[i]);
        if (is_wanted)
            hash_set_add(&focus->outlines, outline_of(isa, answers->at[i].text).whole);
        char *mnemonic = focus_mnemonic(isa, answers->at[i].text);
        if (!is_wanted)
            g_hash_table_add(outside, focus_stem(focus, mnemonic));
        g_hash_table_add(is_wanted ? inside : outside, mnemonic);
    }
    GHashTableIter next;
    g_hash_table_iter_init(&next, inside);
    for (void *mnemonic = NULL; g_hash_table_iter_next(&next, &mnemonic, NULL);)
        if (!g_hash_table_contains(outside, mnemonic))
            g_ptr_array_add(focus->names, g_strdup(mnemonic));
}

GArray *find_focus(const Setup *setup, const Exploration *exploration, const FocusRequest *request,
                   Focus *focus) {
    g_auto(Wish) mnemonics = wish_new("--only", "mnemonic", request->mnemonics);
    g_auto(Wish) extensions = wish_new("--extension", "extension", request->extensions);
    *focus = focus_new(setup->stems);
    for (char **name = mnemonics.names; *name; name++)
        g_ptr_array_add(focus->names, g_strdup(*name));
    ThreadPool *pool = thread_pool_new(setup, request->jobs);
    g_auto(Judge) judge = judge_new(setup);
    GArray *seeds = input_array_new();
    DecoderSet rest = all_decoders(setup->roster.count) & ~request->slow;
    while (rest && (first_unmatched(&mnemonics) || first_unmatched(&extensions))) {
        size_t decoder = survey_widest(&judge, rest);
        rest &= ~only_decoder(decoder);
        g_autoptr(GArray) forms = survey_decoder(exploration, decoder, pool);
        g_auto(Answers) answers = {0};
        worker_set_ask(&judge.workers, decoder, forms, &answers);
        take_mnemonics(&mnemonics, setup->isa, &answers, forms->len, focus);
        if (*extensions.names)
            take_extensions(&extensions, &judge, decoder, forms, &answers, focus);
        for (size_t i = 0; i < forms->len; i++)
            if (answers.at[i].length && focus_has(focus, setup->isa, answers.at[i].text))
                input_append(seeds, *input_at(forms, i));
    }
    thread_pool_free(pool);
    focus->is_narrow = seeds->len <= MOST_NARROW_FORMS;
    require_matched(&mnemonics, exploration);
    require_matched(&extensions, exploration);
    return seeds;
}
