#include "text/dialect.h"

#include "base/error.h"
#include "base/paths.h"
#include "base/words.h"
#include "isa/dialect_folders.h"
#include "text/dialect_rule.h"

#include <string.h>

/* A rule, or else an entry. */
typedef struct {
    Prefilter prefilter;
    DialectRule rule;
    Entry *entry;
    unsigned turn;
    const IniEntry *place;
} Step;

struct Dialect {
    GPtrArray *files;
    GArray *steps;
};

static const IniSchema schemas[] = {
    {"rule", "match with test", "only scale add bits target align"},
    {"entries", "", NULL},
    {"dialect", "", "arch syntax comments order targets-from"},
    {"learnt", "", "lines entries refused"},
    {NULL, NULL, NULL},
};

static Step *step_at(const Dialect *dialect, size_t index) {
    return &g_array_index(dialect->steps, Step, index);
}

static bool load_rule(Dialect *dialect, const Isa *isa, const IniSection *section, GError **error) {
    const char *only = ini_value(section, "only");
    if (only && *only && !words_include(only, isa->name) && !words_include(only, isa->base))
        return true;
    Step step = {.place = ini_entry(section, "match")};
    bool loaded = dialect_rule_load(isa, section, &step.rule, error);
    if (loaded)
        step.prefilter = *pattern_prefilter(step.rule.match);
    g_array_append_val(dialect->steps, step);
    return loaded;
}

Entry *dialect_read_entry(const Isa *isa, const IniEntry *place, unsigned *turn, GError **error) {
    guint64 number = 0;
    g_autoptr(GError) problem = NULL;
    Entry *entry = NULL;
    if (!g_ascii_string_to_unsigned(place->key, 10, 0, G_MAXINT32 / 2, &number, NULL))
        ini_fail(error, place, "an entry starts with the number of its turn, not '%s'", place->key);
    else if (!(entry = entry_parse(isa, place->value, &problem)))
        ini_fail(error, place, "%s", problem->message);
    *turn = (unsigned)number;
    return entry;
}

static bool load_entry(Dialect *dialect, const Isa *isa, const IniEntry *place, GError **error) {
    Step step = {.place = place};
    step.entry = dialect_read_entry(isa, place, &step.turn, error);
    if (!step.entry)
        return false;
    g_autofree char *needle = g_regex_escape_string(entry_needle(step.entry), -1);
    step.prefilter = prefilter_of(needle);
    g_array_append_val(dialect->steps, step);
    return true;
}

static int compare_turns(const void *a, const void *b, void *unused G_GNUC_UNUSED) {
    const Step *left = a;
    const Step *right = b;
    return (left->turn > right->turn) - (left->turn < right->turn);
}

static bool load_steps(Dialect *dialect, const Isa *isa, const IniFile *file, GError **error) {
    bool loaded = ini_file_check(file, schemas, error);
    for (size_t i = 0; loaded && i < file->sections->len; i++) {
        const IniSection *section = file->sections->pdata[i];
        loaded = !g_str_equal(section->kind, "rule") || load_rule(dialect, isa, section, error);
    }
    guint rules = dialect->steps->len;
    for (size_t i = 0; i < file->sections->len; i++) {
        const IniSection *section = file->sections->pdata[i];
        for (size_t j = 0; g_str_equal(section->kind, "entries") && j < section->entries->len; j++)
            loaded = loaded && load_entry(dialect, isa, section->entries->pdata[j], error);
    }
    if (dialect->steps->len > rules)
        g_qsort_with_data(step_at(dialect, rules), (int)(dialect->steps->len - rules), sizeof(Step),
                          compare_turns, NULL);
    return loaded;
}

static bool load_file(Dialect *dialect, const Isa *isa, const char *folder, const char *name,
                      GError **error) {
    g_autofree char *path = g_strdup_printf("%s/%s.ini", folder, name);
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return true;
    IniFile *file = ini_file_new();
    g_ptr_array_add(dialect->files, file);
    return ini_file_read(file, path, NULL, error) && load_steps(dialect, isa, file, error);
}

static void step_clear(void *data) {
    Step *step = data;
    pattern_free(step->rule.match);
    g_clear_pointer(&step->entry, entry_free);
}

static Dialect *dialect_new(void) {
    Dialect *dialect = g_new(Dialect, 1);
    dialect->files = g_ptr_array_new_with_free_func((GDestroyNotify)ini_file_free);
    dialect->steps = g_array_new(FALSE, FALSE, sizeof(Step));
    g_array_set_clear_func(dialect->steps, step_clear);
    return dialect;
}

Dialect *dialect_of_file(const Isa *isa, IniFile *file, GError **error) {
    g_autoptr(Dialect) dialect = dialect_new();
    g_ptr_array_add(dialect->files, file);
    return load_steps(dialect, isa, file, error) ? g_steal_pointer(&dialect) : NULL;
}

void dialect_count_targets_from(Dialect *dialect, const Origin *origin) {
    for (size_t i = 0; origin->is_set && i < dialect->steps->len; i++)
        dialect_rule_count_from(&step_at(dialect, i)->rule, origin);
}

Dialect *dialect_load(const Isa *isa, const char *const *names, GError **error) {
    g_autoptr(Dialect) dialect = dialect_new();
    const IniSection *settings = *names ? ini_section(isa->file, "decoder", *names) : NULL;
    g_autoptr(GPtrArray) folders = dialect_folders(isa, error);
    if (!folders)
        return NULL;
    for (; *names; names++)
        for (size_t i = 0; i < folders->len; i++)
            if (!load_file(dialect, isa, folders->pdata[i], *names, error))
                return NULL;
    /* Such a decoder is always asked at address 0. */
    bool has_offsets = g_strcmp0(ini_value(settings, "targets"), "offsets") == 0;
    dialect_count_targets_from(dialect, &(Origin){has_offsets});
    return g_steal_pointer(&dialect);
}

Dialect *dialect_require(const Isa *isa, const char *name) {
    g_autoptr(GError) error = NULL;
    Dialect *dialect = dialect_load(isa, (const char *[]){name, NULL}, &error);
    die_on(error);
    return dialect;
}

char *dialect_checksum(const Isa *isa) {
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    ini_file_add_to_checksum(isa->file, checksum);
    g_autoptr(GPtrArray) folders = dialect_folders(isa, NULL);
    for (size_t f = 0; folders && f < folders->len; f++) {
        const char *found = folders->pdata[f];
        g_autoptr(GPtrArray) names = folder_names(found, ".ini");
        for (size_t i = 0; i < names->len; i++) {
            g_autofree char *path = g_strdup_printf("%s/%s.ini", found, (char *)names->pdata[i]);
            g_autoptr(IniFile) file = ini_file_new();
            if (ini_file_read(file, path, NULL, NULL))
                ini_file_add_to_checksum(file, checksum);
        }
    }
    return g_strndup(g_checksum_get_string(checksum), 12);
}

void dialect_free(Dialect *dialect) {
    g_array_unref(dialect->steps);
    g_ptr_array_unref(dialect->files);
    g_free(dialect);
}

bool dialect_subtracts_addresses(const Dialect *dialect) {
    for (size_t i = 0; i < dialect->steps->len; i++)
        if (step_at(dialect, i)->rule.origin_mask)
            return true;
    return false;
}

static void trace_step(const Step *step, const char *text, GString *trace) {
    const IniEntry *place = step->place;
    const char *remark = strstr(place->value, "  ;");
    g_string_append_printf(trace, "%s:%d: ", place->path, place->line);
    if (step->entry)
        g_string_append_len(trace, place->value, remark ? remark - place->value : -1);
    else
        g_string_append_printf(trace, "[rule %s]", step->rule.section->name);
    g_string_append_printf(trace, "\t%s\n", text);
}

void dialect_apply(const Dialect *dialect, GString *text, const Site *site, GString *trace) {
    Sketch sketch;
    bool is_sketched = false;
    for (size_t i = 0; i < dialect->steps->len; i++) {
        const Step *step = step_at(dialect, i);
        if (!is_sketched)
            sketch_text(text->str, text->len, &sketch);
        is_sketched = !prefilter_passes(&step->prefilter, &sketch) ||
                      !(step->entry ? entry_apply(step->entry, text, site)
                                    : dialect_rule_apply(&step->rule, text, site));
        if (!is_sketched && trace)
            trace_step(step, text->str, trace);
    }
}

bool dialect_self_test(const Dialect *dialect, const Isa *isa, size_t *count, GError **error) {
    for (size_t i = 0; i < dialect->steps->len; i++) {
        const Step *step = step_at(dialect, i);
        if (!step->entry && !dialect_rule_test(&step->rule, isa, count, error))
            return false;
    }
    return true;
}
