#include "learn/dialect_file.h"

#include "base/error.h"
#include "base/paths.h"
#include "base/text_file.h"
#include "base/words.h"
#include "report/terminal.h"

#include <stdlib.h>
#include <string.h>

enum { SIZE_LIMIT = 1 << 20, WIDEST_SOURCE = 52, DIGESTS_IN_A_LINE = 12 };

static const char record_heading[] = "[learnt]";

/* An entry is known by its source, whatever its turn and its remark. */
static char *digest_of_line(const char *line) {
    const char *start = line + strspn(line, G_CSET_DIGITS);
    start = start > line ? start + strspn(start, " =") : line;
    const char *remark = start > line ? strstr(start, "  ;") : NULL;
    g_autofree char *essence =
        remark ? g_strndup(start, (size_t)(remark - start)) : g_strdup(start);
    return lesson_digest(g_strstrip(essence));
}

static void add_digests(GHashTable *set, const IniFile *file, const char *key) {
    g_auto(GStrv) digests = split_words(ini_value(ini_section(file, "learnt", ""), key));
    for (char **digest = digests; *digest; digest++)
        g_hash_table_add(set, g_strdup(*digest));
}

/* `written` loses the lines that are still there. */
static void keep_users_lines(char **lines, GHashTable *written, GString *kept) {
    g_autoptr(GHashTable) met = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const char *heading = NULL;
    bool is_in_record = false;
    for (; *lines; lines++) {
        const char *line = g_strchomp(*lines) + strspn(*lines, " \t");
        is_in_record = *line == '[' ? g_str_equal(line, record_heading) : is_in_record;
        char *digest = digest_of_line(line);
        bool is_ours = g_hash_table_remove(written, digest) || g_hash_table_contains(met, digest);
        if (is_ours)
            g_hash_table_add(met, digest);
        else
            g_free(digest);
        heading = *line == '[' ? (is_ours ? line : NULL) : heading;
        if (!*line || is_ours || (is_in_record && *line != '#'))
            continue;
        if (heading && *line != '#')
            g_string_append_printf(kept, "%s\n",
                                   g_str_has_prefix(heading, "[entries") ? "[entries of your own]"
                                                                         : heading);
        heading = *line == '#' ? heading : NULL;
        g_string_append_printf(kept, "%s\n", *lines);
    }
}

/* The entries that were learnt count for nothing, and those of the user take their turns among the
 * new ones. */
static void drop_learnt_lines(IniFile *file, GHashTable *written) {
    for (guint s = file->sections->len; s-- > 0;) {
        const IniSection *section = file->sections->pdata[s];
        bool has_entries = g_str_equal(section->kind, "entries");
        for (guint i = section->entries->len; i-- > 0;) {
            const IniEntry *entry = section->entries->pdata[i];
            g_autofree char *line = g_strconcat(entry->key, " = ", entry->value, NULL);
            g_autofree char *digest = digest_of_line(line);
            if ((has_entries || g_str_equal(section->kind, "dialect")) &&
                g_hash_table_contains(written, digest))
                g_ptr_array_remove_index(section->entries, i);
        }
        if (!section->entries->len)
            g_ptr_array_remove_index(file->sections, s);
    }
}

bool edits_read(const char *path, Edits *edits, Lesson *lesson, GError **error) {
    *edits = (Edits){g_string_new(NULL), .file = ini_file_new()};
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return true;
    g_autofree char *text = text_file_read(path, SIZE_LIMIT, error);
    if (!text || !ini_file_read(edits->file, path, NULL, error))
        return false;
    g_autoptr(GHashTable) written = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    add_digests(written, edits->file, "lines");
    add_digests(written, edits->file, "entries");
    drop_learnt_lines(edits->file, written);
    g_auto(GStrv) lines = g_strsplit(text, "\n", 0);
    keep_users_lines(lines, written, edits->lines);
    add_digests(lesson->refused, edits->file, "refused");
    g_auto(GStrv) digests =
        split_words(ini_value(ini_section(edits->file, "learnt", ""), "entries"));
    for (char **digest = digests; *digest; digest++)
        if (g_hash_table_contains(written, *digest))
            g_hash_table_add(lesson->refused, g_strdup(*digest));
    edits->syntax = g_strdup(ini_value(ini_section(edits->file, "dialect", ""), "syntax"));
    return true;
}

static int compare_turns(const void *a, const void *b) {
    return (int)((const Taught *)a)->turn - (int)((const Taught *)b)->turn;
}

static bool take_entries(const Isa *isa, const IniSection *section, Lesson *lesson,
                         GError **error) {
    for (size_t i = 0; i < section->entries->len; i++) {
        Taught taught = {.is_users = true};
        taught.entry = dialect_read_entry(isa, section->entries->pdata[i], &taught.turn, error);
        if (!taught.entry)
            return false;
        g_array_append_val(lesson->waiting, taught);
    }
    return true;
}

bool edits_load(const Isa *isa, Edits *edits, Lesson *lesson, GError **error) {
    for (guint s = 0; s < edits->file->sections->len;) {
        const IniSection *section = edits->file->sections->pdata[s];
        if (!g_str_equal(section->kind, "entries"))
            s++;
        else if (take_entries(isa, section, lesson, error))
            g_ptr_array_remove_index(edits->file->sections, s);
        else
            return false;
    }
    g_array_sort(lesson->waiting, compare_turns);
    IniFile *file = g_steal_pointer(&edits->file);
    edits->own = own_dialect_of_file(isa, file, error);
    if (!edits->own)
        return false;
    edits->file = file;
    lesson->habits = edits->own->habits;
    lesson->rules = edits->own->steps;
    return true;
}

void edits_clear(Edits *edits) {
    g_string_free(edits->lines, TRUE);
    if (edits->own)
        own_dialect_free(edits->own);
    else if (edits->file)
        ini_file_free(edits->file);
    g_free(edits->syntax);
}

bool edits_set(const Edits *edits, const char *key) {
    return ini_entry(ini_section(edits->file, "dialect", ""), key);
}

bool taught_is_doubtful(const Taught *taught) {
    return !taught->is_users && (taught->is_narrow || taught->change == CHANGE_BY_DROPPING);
}

typedef struct {
    GString *text;
    GString *digests[2]; /* of other lines, and of entries */
} Writing;

static G_GNUC_PRINTF(2, 3) void write_line(Writing *writing, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_string_append_printf(writing->text, "%s\n", line);
    g_autofree char *digest = digest_of_line(g_strchug(line));
    g_string_append_printf(writing->digests[g_ascii_isdigit(*line)], " %s", digest);
}

static void write_habits(Writing *writing, const Lesson *lesson, const Isa *isa,
                         const Edits *edits) {
    const Habits *habits = &lesson->habits;
    g_autofree char *origin = habits->targets.is_set ? origin_text(&habits->targets) : NULL;
    const char *settings[][2] = {{"arch", isa->base},
                                 {"syntax", isa->syntax},
                                 {"comments", habits->has_no_comments ? "none" : NULL},
                                 {"order", habits->order ? order_names[habits->order] : NULL},
                                 {"targets-from", origin}};
    write_line(writing, "\n[dialect]");
    for (size_t i = 0; i < G_N_ELEMENTS(settings); i++)
        if (settings[i][1] && !edits_set(edits, settings[i][0]))
            write_line(writing, "%s = %s", settings[i][0], settings[i][1]);
}

/* A new name for a mnemonic may be a typing mistake, and the fewer answers, the likelier. */
static int compare_doubts(const void *a, const void *b) {
    const Taught *left = *(const Taught *const *)a;
    const Taught *right = *(const Taught *const *)b;
    int order = (right->change == CHANGE_OF_MNEMONIC) - (left->change == CHANGE_OF_MNEMONIC);
    order = order ? order : (left->count > right->count) - (left->count < right->count);
    return order ? order : compare_turns(left, right);
}

static void write_entries(Writing *writing, const Lesson *lesson, bool are_doubtful) {
    g_autoptr(GPtrArray) chosen = g_ptr_array_new();
    int width = 0;
    for (size_t i = 0; i < lesson->entries->len; i++) {
        Taught *taught = taught_at(lesson->entries, i);
        if (taught->is_users || taught_is_doubtful(taught) != are_doubtful || !taught->count)
            continue;
        g_ptr_array_add(chosen, taught);
        width = strlen(taught->source) > WIDEST_SOURCE ? width
                                                       : MAX(width, (int)strlen(taught->source));
    }
    if (!chosen->len)
        return;
    if (are_doubtful) {
        g_ptr_array_sort(chosen, compare_doubts);
        write_line(writing, "\n# Few instructions show these, or they drop a known word. Delete "
                            "each that is a bug.");
    }
    write_line(writing, are_doubtful ? "[entries in doubt]" : "\n[entries that hold widely]");
    for (size_t i = 0; i < chosen->len; i++) {
        const Taught *taught = chosen->pdata[i];
        write_line(writing, "%u = %-*s  ; %s: %s", taught->turn,
                   width + 3 - snprintf(NULL, 0, "%u", taught->turn), taught->source,
                   grouped(taught->count).text, taught->example);
    }
}

static void write_digests(GString *text, const char *key, const char *list) {
    g_auto(GStrv) digests = split_words(list);
    qsort(digests, g_strv_length(digests), sizeof *digests, compare_versioned_names);
    for (size_t i = 0; digests[i]; i++)
        g_string_append_printf(text, "%s%s %s", i ? "" : key,
                               i % DIGESTS_IN_A_LINE ? ""
                               : i                   ? "\n   "
                                                     : " =",
                               digests[i]);
    g_string_append(text, *digests ? "\n" : "");
}

char *dialect_file_text(const Lesson *lesson, const Samples *samples, const Edits *edits) {
    const Decoder *decoder = &samples->judge->setup->roster.at[samples->decoder];
    g_autoptr(GString) lines = g_string_new(NULL);
    g_autoptr(GString) entries = g_string_new(NULL);
    Writing writing = {g_string_new(NULL), {lines, entries}};
    write_line(&writing, "# The spelling of %s, which `teasel learn` found in %s answers.",
               decoder->name, grouped(samples->all->len).text);
    write_line(&writing,
               "# Entries apply in the order of their numbers. Each has a count and an example.");
    write_line(&writing, "# What you add, change or delete here stays so when you learn again.");
    write_habits(&writing, lesson, samples->isa, edits);
    write_entries(&writing, lesson, true);
    write_entries(&writing, lesson, false);
    g_string_append_printf(writing.text, "%s%s", edits->lines->len ? "\n" : "", edits->lines->str);
    write_line(&writing, "\n# These tell the learnt lines from yours. Leave them as they are.");
    write_line(&writing, "%s", record_heading);
    g_autofree char **refused = (char **)g_hash_table_get_keys_as_array(lesson->refused, NULL);
    g_autofree char *list = g_strjoinv(" ", refused);
    write_digests(writing.text, "lines", lines->str);
    write_digests(writing.text, "entries", entries->str);
    write_digests(writing.text, "refused", list);
    return g_string_free(writing.text, FALSE);
}
