#include "gate/baseline.h"

#include "base/error.h"
#include "base/text_file.h"
#include "base/words.h"
#include "gate/kept.h"
#include "gate/known_run.h"
#include "store/json_members.h"

#include <string.h>

enum { SIZE_LIMIT = 64 << 20, EXAMPLES_ON_A_LINE = 12, ID_DIGITS = 12 };
enum { DECODER, VERDICT, ID, TITLE, FIRST_EXAMPLE };

static const char hex_digits[] = "0123456789abcdef";
static const char fault_key[] = "fault=";
static const char intended_word[] = "intended";
static const char legend[] =
    "# For `teasel run --baseline`. Each line: decoder verdict id \"title\" input:answer...";

static void append_quoted(GString *line, const char *text) {
    g_string_append(line, " \"");
    for (; *text; text++)
        g_string_append_printf(line, "%s%c", strchr("\"\\", *text) ? "\\" : "", *text);
    g_string_append_c(line, '"');
}

char *baseline_line(const KnownCause *cause, const char *decoder) {
    GString *line = g_string_new(NULL);
    g_string_printf(line, "%s %s %s", decoder, verdict_name(cause->verdict), cause->id);
    append_quoted(line, cause->title);
    if (cause->is_intended)
        g_string_append_printf(line, " %s", intended_word);
    if (*cause->fault)
        g_string_append_printf(line, " %s%s", fault_key, cause->fault);
    for (size_t i = 0; i < cause->examples->len; i++) {
        const Example *example = example_at(cause, i);
        g_string_append_printf(line, " %s%s%s", input_text(&example->input).text,
                               *example->answer.text ? ":" : "", example->answer.text);
    }
    return g_string_free(line, FALSE);
}

static json_t *entry_new(const KnownCause *cause, const char *decoder, const char *comment) {
    g_autofree char *line = baseline_line(cause, decoder);
    return json_pack("{ss ss}", "line", line, "comment", comment);
}

json_t *baseline_carried_new(const Known *old) {
    return json_pack("{ss s[] s{} s{} s{}}", "comment", old->comment, "entries", "comments",
                     "intended", "kept");
}

void baseline_carry_cause(json_t *carried, const KnownCause *cause, const char *decoder) {
    json_array_append_new(json_object_get(carried, "entries"),
                          entry_new(cause, decoder, cause->comment));
}

void baseline_carry_notes(json_t *carried, const char *id, const KnownCause *cause) {
    json_t *comments = json_object_get(carried, "comments");
    if (*cause->comment)
        json_object_set_new(comments, id,
                            json_sprintf("%s%s", json_text(comments, id), cause->comment));
    if (cause->is_intended)
        json_object_set(json_object_get(carried, "intended"), id, json_true());
}

/* `lines` is from "DECODER MNEMONIC" to the input. */
static void add_kept(json_t *lines, const Kept *kept, const char *decoder) {
    g_autofree char *key = g_strconcat(decoder, " ", kept->mnemonic, NULL);
    json_object_set_new(lines, key, json_string(input_text(&kept->input).text));
}

void baseline_carry_kept(json_t *carried, const Kept *kept, const char *decoder) {
    add_kept(json_object_get(carried, "kept"), kept, decoder);
}

static int compare_strings(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

/* The old baseline's inputs stay, so that the file changes little. */
static void write_kept(const Known *known, json_t *carried, FILE *out) {
    g_autoptr(json_t) lines = json_object();
    for (size_t i = 0; i < known->kept->len; i++) {
        const Kept *kept = kept_at(known->kept, i);
        add_kept(lines, kept, known_decoder_at(known, kept->decoder)->name);
    }
    json_object_update(lines, carried);
    g_autoptr(GPtrArray) keys = g_ptr_array_new();
    const char *key = NULL;
    json_t *input = NULL;
    json_object_foreach(lines, key, input) {
        g_ptr_array_add(keys, (char *)key);
    }
    g_ptr_array_sort(keys, compare_strings);
    for (size_t i = 0; i < keys->len; i++)
        fprintf(out, "#: keep %s %s\n", (char *)keys->pdata[i], json_text(lines, keys->pdata[i]));
}

static void write_heading(const Known *known, const char *comment, FILE *out) {
    g_autoptr(GString) text = g_string_new("#: teasel-baseline");
    g_string_append_printf(text, " %d %s%s%s", known->is_format_1 ? 1 : 2, known->arch,
                           *known->syntax ? " " : "", known->syntax);
    for (size_t d = 0; d < known->decoders->len; d++) {
        const KnownDecoder *decoder = known_decoder_at(known, d);
        g_string_append_printf(text, "\n#: decoder %s", decoder->name);
        append_quoted(text, decoder->adapter);
        append_quoted(text, decoder->version);
    }
    fprintf(out, "%s\n%s\n%s%s", text->str, legend, comment, *comment ? "\n" : "");
}

static int compare_entries(const void *a, const void *b) {
    return strcmp(json_text(*(json_t *const *)a, "line"), json_text(*(json_t *const *)b, "line"));
}

void baseline_write(Store *store, FILE *out) {
    g_autoptr(Known) known = known_from_run(store, EXAMPLES_ON_A_LINE);
    g_autoptr(json_t) comparison = store_comparison(store);
    const json_t *carried = json_object_get(comparison, "carried");
    g_autoptr(json_t) entries = json_array();
    json_array_extend(entries, json_object_get(carried, "entries"));
    for (size_t i = 0; i < known->causes->len; i++) {
        KnownCause *cause = known_cause_at(known, i);
        cause->is_intended = json_object_get(json_object_get(carried, "intended"), cause->id);
        const char *comment = json_text(json_object_get(carried, "comments"), cause->id);
        json_array_append_new(
            entries, entry_new(cause, known_decoder_at(known, cause->decoder)->name, comment));
    }
    g_autoptr(GPtrArray) sorted = g_ptr_array_new();
    for (size_t i = 0; i < json_array_size(entries); i++)
        g_ptr_array_add(sorted, json_array_get(entries, i));
    g_ptr_array_sort(sorted, compare_entries);
    write_heading(known, json_text(carried, "comment"), out);
    for (size_t i = 0; i < sorted->len; i++)
        fprintf(out, "%s%s\n", json_text(sorted->pdata[i], "comment"),
                json_text(sorted->pdata[i], "line"));
    kept_from_run(store, known);
    write_kept(known, json_object_get(carried, "kept"), out);
}

/* Files that are joined with `cat` have several headings, which must agree. */
static bool read_heading(Known *known, char **words, GError **error) {
    if (!words[1] || !words_include("1 2", words[1]))
        return fail(error, "this Teasel reads baselines of versions 1 and 2 only. Use a newer "
                           "Teasel, or export the baseline again");
    known->is_format_1 |= g_str_equal(words[1], "1");
    const char *arch = known_keep(known, words[2] ? words[2] : "");
    const char *syntax = known_keep(known, words[2] && words[3] ? words[3] : "");
    if (*known->arch && !(g_str_equal(arch, known->arch) && g_str_equal(syntax, known->syntax)))
        return fail(error, "a baseline for another architecture or syntax starts here. Keep one "
                           "file for each");
    known->arch = arch;
    known->syntax = syntax;
    return true;
}

static bool read_kept(Known *known, char **words, GError **error) {
    Kept kept = {0};
    if (g_strv_length(words) != 4 || !input_parse(words[3], &kept.input, NULL) ||
        !kept.input.bytes.size)
        return fail(error, "write `#: keep DECODER MNEMONIC HEX`, or export the baseline again");
    kept.decoder = known_decoder(known, known_keep(known, words[1]));
    kept.mnemonic = known_keep(known, words[2]);
    g_array_append_val(known->kept, kept);
    return true;
}

static bool read_directive(Known *known, char **words, GError **error) {
    if (g_ascii_strcasecmp(words[0], "keep") == 0)
        return read_kept(known, words, error);
    if (g_ascii_strcasecmp(words[0], "teasel-baseline") == 0)
        return read_heading(known, words, error);
    if (g_ascii_strcasecmp(words[0], "decoder") != 0 || g_strv_length(words) != 4)
        return fail(error, "after #: comes `teasel-baseline VERSION ARCH`, `decoder NAME ADAPTER "
                           "VERSION` or `keep`. Start a comment with # alone");
    size_t index = known_decoder(known, known_keep(known, words[1]));
    known_decoder_at(known, index)->adapter = known_keep(known, words[2]);
    known_decoder_at(known, index)->version = known_keep(known, words[3]);
    return true;
}

static bool is_hex_of(const char *word, size_t digits) {
    return strlen(word) == digits && strspn(word, hex_digits) == digits;
}

static bool read_example(const char *word, Example *example) {
    g_autofree char *lower = g_ascii_strdown(word, -1);
    g_auto(GStrv) sides = g_strsplit(lower, ":", 2);
    if (!sides[0] || (sides[1] && !is_hex_of(sides[1], sizeof example->answer.text - 1)))
        return false;
    g_strlcpy(example->answer.text, sides[1] ? sides[1] : "", sizeof example->answer.text);
    return input_parse(sides[0], &example->input, NULL) && example->input.bytes.size;
}

/* The words after the title. */
static bool read_examples(Known *known, KnownCause *cause, char **words, GError **error) {
    for (; *words; words++) {
        if (g_ascii_strcasecmp(*words, intended_word) == 0) {
            cause->is_intended = true;
            continue;
        }
        if (words[1] && !cause->examples->len && g_str_has_prefix(*words, fault_key) &&
            is_hex_of(*words + strlen(fault_key), strlen(*words) - strlen(fault_key))) {
            cause->fault = known_keep(known, *words + strlen(fault_key));
            continue;
        }
        Example example = {0};
        if (!read_example(*words, &example))
            return fail(
                error,
                "'%s' is not an input. Write HEX or HEX:DIGEST, with AFTER+HEX@ADDRESS for HEX "
                "where it needs those, or start a comment with #",
                known_keep(known, *words));
        g_array_append_val(cause->examples, example);
    }
    return cause->examples->len ||
           fail(error, "this cause has no input. Write one after its title");
}

static bool read_cause(Known *known, char **words, size_t line, GError **error) {
    static const char form[] = "DECODER VERDICT ID \"TITLE\" HEX...";
    if (g_strv_length(words) <= FIRST_EXAMPLE)
        return fail(error, "this is not a cause. Write %s, or start a comment with #", form);
    Verdict verdict = verdict_named(words[VERDICT]);
    if (verdict == VERDICT_COUNT || verdict == VERDICT_CORRECT)
        return fail(error, "'%s' is not the verdict of a cause. Write %s",
                    known_keep(known, words[VERDICT]), form);
    g_autofree char *id = g_ascii_strdown(words[ID], -1);
    if (!is_hex_of(id, ID_DIGITS))
        return fail(error, "'%s' is not an id of %d hex digits. Write %s",
                    known_keep(known, words[ID]), ID_DIGITS, form);
    KnownCause *cause =
        known_add_cause(known, known_keep(known, words[DECODER]), verdict, id, words[TITLE]);
    cause->line = line;
    return read_examples(known, cause, words + FIRST_EXAMPLE, error);
}

/* Where a line's comment starts, or else its end. */
static char *comment_in(char *line) {
    bool is_quoted = false;
    char *next = line;
    for (; *next && (is_quoted || *next != '#'); next++) {
        is_quoted ^= *next == '"';
        next += *next == '\\' && next[1];
    }
    return next;
}

/* A comment belongs to the cause on its line or right under it, and otherwise to the file. */
typedef struct {
    GString *waiting;
    GString *general;
} Comments;

static void take_comment(const Comments *comments, char *comment) {
    g_autofree char *valid = g_utf8_make_valid(comment, -1);
    if (*comment && !g_str_equal(comment, legend))
        g_string_append_printf(comments->waiting, "#%s%s\n", valid[1] == ':' ? " " : "", valid + 1);
    *comment = '\0';
}

static void make_general(const Comments *comments) {
    g_string_append(comments->general, comments->waiting->str);
    g_string_truncate(comments->waiting, 0);
}

static bool read_line(Known *known, char *text, size_t line, const Comments *comments,
                      GError **error) {
    text = g_strstrip(g_strdelimit(text, "\t", ' '));
    bool is_directive = g_str_has_prefix(text, "#:");
    bool is_blank = !*text;
    text += is_directive ? 2 : 0;
    take_comment(comments, comment_in(text));
    if (is_directive || is_blank)
        make_general(comments);
    if (!*text && !is_directive)
        return true;
    g_auto(GStrv) words = NULL;
    if (!g_shell_parse_argv(text, NULL, &words, NULL))
        return fail(error, "a quote or a word is missing. Mend the line, or export it again");
    if (is_directive)
        return read_directive(known, words, error);
    if (!read_cause(known, words, line, error))
        return false;
    known_cause_at(known, known->causes->len - 1)->comment =
        g_string_chunk_insert(known->texts, comments->waiting->str);
    g_string_truncate(comments->waiting, 0);
    return true;
}

Known *baseline_read(const char *path, GError **error) {
    if (g_file_test(path, G_FILE_TEST_IS_DIR) || file_starts_with(path, "SQLite format 3")) {
        fail(error,
             "%s is not a baseline file. `teasel export DIR --format baseline` writes a run's.",
             path);
        return NULL;
    }
    g_autofree char *text = text_file_read(path, SIZE_LIMIT, error);
    if (!text)
        return NULL;
    g_autoptr(Known) known = known_new();
    g_autoptr(GString) waiting = g_string_new(NULL);
    g_autoptr(GString) general = g_string_new(NULL);
    Comments comments = {waiting, general};
    char *rest = text;
    for (size_t line = 1; rest; line++) {
        g_autoptr(GError) problem = NULL;
        if (!read_line(known, strsep(&rest, "\n"), line, &comments, &problem)) {
            fail(error, "%s:%zu: %s.", path, line, problem->message);
            return NULL;
        }
    }
    make_general(&comments);
    known->comment = g_string_chunk_insert(known->texts, general->str);
    return g_steal_pointer(&known);
}
