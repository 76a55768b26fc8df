#include "verdict/extensions.h"

#include "assemble/batch.h"
#include "base/text_file.h"
#include "verdict/gather.h"

#include <string.h>

/* For each feature set, an array with each text's need under it: interned, or NULL for none. */
struct Needs {
    GPtrArray *by_set;
};

static const Assembler *assembler_for(const Setup *setup, const IniSection *features) {
    for (AssemblerKind kind = 0; kind < ASSEMBLER_KINDS; kind++)
        if (g_str_equal(ini_value(features, "assembler"), assembler_family(kind)) &&
            setup->assemblers.of[kind].path)
            return &setup->assemblers.of[kind];
    return NULL;
}

/* The assembler may name what is missing. If not, it is what the set leaves out. */
static const char *need_shown_by(const Setup *setup, const IniSection *features,
                                 const Assembly *assembly) {
    if (assembly_is_clean(setup, assembly))
        return NULL;
    const char *message = assembly->message;
    const Pattern *requires = setup->messages.requires;
    Match match;
    if (!requires || !pattern_find(requires, message, strlen(message), 0, &match))
        return g_intern_string(features->name);
    g_autofree char *name = g_strndup(message + match.start[1], match.end[1] - match.start[1]);
    return g_intern_string(name);
}

static const char **assemble_with(const Setup *setup, const IniSection *features,
                                  const Assembler *assembler, const GPtrArray *texts) {
    g_autofree Assembly *results = g_new(Assembly, texts->len);
    g_autoptr(GArray) jobs = g_array_new(FALSE, FALSE, sizeof(AssemblyJob));
    for (size_t i = 0; i < texts->len; i++) {
        AssemblyJob job = {texts->pdata[i], &results[i]};
        g_array_append_val(jobs, job);
    }
    g_auto(GStrv) options = split_words(ini_value(features, "options"));
    g_autoptr(GStringChunk) messages = g_string_chunk_new(1 << 12);
    assemble_batch(assembler, options, jobs, messages);
    const char **needed = g_new(const char *, texts->len);
    for (size_t i = 0; i < texts->len; i++)
        needed[i] = need_shown_by(setup, features, &results[i]);
    return needed;
}

Needs *needs_find(const Setup *setup, const GPtrArray *texts) {
    Needs *needs = g_new(Needs, 1);
    needs->by_set = g_ptr_array_new_with_free_func(g_free);
    const GPtrArray *sections = setup->isa->file->sections;
    for (size_t i = 0; texts->len && i < sections->len; i++) {
        const IniSection *section = sections->pdata[i];
        const Assembler *assembler =
            g_str_equal(section->kind, "features") ? assembler_for(setup, section) : NULL;
        if (assembler)
            g_ptr_array_add(needs->by_set, assemble_with(setup, section, assembler, texts));
    }
    return needs;
}

void needs_free(Needs *needs) {
    g_ptr_array_unref(needs->by_set);
    g_free(needs);
}

const char *needs_beyond(const Needs *needs, size_t text, size_t other) {
    for (size_t i = 0; i < needs->by_set->len; i++) {
        const char *const *needed = needs->by_set->pdata[i];
        if (needed[text] && needed[text] != needed[other])
            return needed[text];
    }
    return NULL;
}

const char *needs_first(const Needs *needs, size_t text) {
    const char *first = NULL;
    for (size_t i = 0; i < needs->by_set->len && !first; i++)
        first = ((const char *const *)needs->by_set->pdata[i])[text];
    return first;
}
