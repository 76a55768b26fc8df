#include "oracle/extensions.h"

#include "base/words.h"
#include "oracle/assembly_cache.h"

#include <string.h>

typedef struct {
    const char *text;
    bool wants_all;
    bool has_need;
    const char *by_set[]; /* its need under each feature set: interned, or NULL for none */
} Need;

struct Needs {
    const Assemblers *assemblers;
    GPtrArray *sets; /* the [features] sections whose assembler is there */
    GPtrArray *texts;
    GHashTable *by_text;
};

static const Assembler *assembler_for(const Assemblers *assemblers, const IniSection *features) {
    for (AssemblerKind kind = 0; kind < ASSEMBLER_KINDS; kind++)
        if (g_str_equal(ini_value(features, "assembler"), assembler_family(kind)) &&
            assemblers->of[kind].path)
            return &assemblers->of[kind];
    return NULL;
}

/* The assembler may name what is missing. If not, it is what the set leaves out. */
static const char *need_shown_by(const Assembler *assembler, const IniSection *features,
                                 const Assembly *assembly) {
    if (assembly_is_clean(assembler, assembly))
        return NULL;
    const char *message = assembly->message;
    const Pattern *requires = assembler->messages.requires;
    Match match;
    if (!requires || !pattern_find(requires, message, strlen(message), 0, &match))
        return g_intern_string(features->name);
    g_autofree char *name = g_strndup(message + match.start[1], match.end[1] - match.start[1]);
    return g_intern_string(name);
}

Needs *needs_new(const Assemblers *assemblers) {
    Needs *needs = g_new(Needs, 1);
    *needs = (Needs){assemblers, g_ptr_array_new(), g_ptr_array_new_with_free_func(g_free),
                     g_hash_table_new(g_str_hash, g_str_equal)};
    const GPtrArray *sections = assemblers->of[0].isa->file->sections;
    for (size_t i = 0; i < sections->len; i++) {
        IniSection *section = sections->pdata[i];
        if (g_str_equal(section->kind, "features") && assembler_for(assemblers, section))
            g_ptr_array_add(needs->sets, section);
    }
    return needs;
}

void needs_free(Needs *needs) {
    g_hash_table_unref(needs->by_text);
    g_ptr_array_unref(needs->texts);
    g_ptr_array_unref(needs->sets);
    g_free(needs);
}

void needs_ask(Needs *needs, const char *text, bool all) {
    Need *need = g_hash_table_lookup(needs->by_text, text);
    if (!need) {
        need = g_malloc0(sizeof *need + needs->sets->len * sizeof *need->by_set);
        need->text = text;
        g_ptr_array_add(needs->texts, need);
        g_hash_table_insert(needs->by_text, (void *)text, need);
    }
    need->wants_all |= all;
}

static void assemble_with(Needs *needs, size_t set) {
    const IniSection *features = needs->sets->pdata[set];
    g_autofree Assembly *results = g_new0(Assembly, needs->texts->len);
    g_autoptr(GArray) jobs = g_array_new(FALSE, FALSE, sizeof(AssemblyJob));
    for (size_t i = 0; i < needs->texts->len; i++) {
        const Need *need = needs->texts->pdata[i];
        if (need->wants_all || !need->has_need)
            g_array_append_vals(jobs, &(AssemblyJob){need->text, &results[i]}, 1);
    }
    g_auto(GStrv) options = split_words(ini_value(features, "options"));
    g_autoptr(GStringChunk) messages = g_string_chunk_new(1 << 12);
    const Assembler *assembler = assembler_for(needs->assemblers, features);
    assemble_through_cache(assembler, options, jobs, messages);
    for (size_t i = 0; i < needs->texts->len; i++) {
        Need *need = needs->texts->pdata[i];
        if (results[i].status != ASSEMBLY_NOT_ASKED)
            need->by_set[set] = need_shown_by(assembler, features, &results[i]);
        need->has_need |= need->by_set[set] != NULL;
    }
}

void needs_find(Needs *needs) {
    for (size_t set = 0; set < needs->sets->len; set++)
        assemble_with(needs, set);
}

const char *needs_beyond(const Needs *needs, const char *text, const char *other) {
    const Need *own = g_hash_table_lookup(needs->by_text, text);
    const Need *others = other ? g_hash_table_lookup(needs->by_text, other) : NULL;
    for (size_t set = 0; set < needs->sets->len; set++)
        if (own->by_set[set] && (!others || own->by_set[set] != others->by_set[set]))
            return own->by_set[set];
    return NULL;
}
