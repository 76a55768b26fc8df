#include "report/evidence_lines.h"

#include "base/words.h"
#include "report/terminal.h"
#include "report/tool.h"
#include "store/verdicts.h"

#include <string.h>

/* `rows` is an array of arrays of strings. */
static char *aligned(const json_t *rows) {
    enum { MOST_COLUMNS = 7 };
    size_t widths[MOST_COLUMNS] = {0};
    for (size_t r = 0; r < json_array_size(rows); r++)
        for (size_t c = 0; c < MOST_COLUMNS; c++)
            widths[c] =
                MAX(widths[c], json_string_length(json_array_get(json_array_get(rows, r), c)));
    GString *lines = g_string_new(NULL);
    for (size_t r = 0; r < json_array_size(rows); r++) {
        const json_t *row = json_array_get(rows, r);
        for (size_t c = 0; c < json_array_size(row); c++)
            g_string_append_printf(lines, "%-*s  ", (int)widths[c],
                                   json_string_value(json_array_get(row, c)));
        while (lines->len && lines->str[lines->len - 1] == ' ')
            g_string_truncate(lines, lines->len - 1);
        g_string_append_c(lines, '\n');
    }
    return g_string_free(lines, FALSE);
}

/* A reference of the accused's own release, with its answer, would seem to speak for that answer.
 */
static bool only_repeats(const json_t *view, const json_t *answer, const char *release) {
    const json_t *own = cause_view_answer(view, json_text(view, "decoder"));
    return !json_object_get(answer, "verdict") &&
           g_str_equal(release, json_text(view, "release")) &&
           json_count(answer, "length") == json_count(own, "length") &&
           g_str_equal(answer_shown(answer), answer_shown(own));
}

char *evidence_answers(const json_t *view, const json_t *summary) {
    const json_t *answers = json_object_get(view, "answers");
    g_autoptr(json_t) rows =
        json_pack("[[sssss]]", "decoder", "version", "verdict", "length", "text");
    for (size_t i = 0; i < json_array_size(answers); i++) {
        const json_t *answer = json_array_get(answers, i);
        /* With its project, since a reader upstream does not know names such as `gnu`. */
        g_autofree char *release =
            tool_release(summary_decoder(summary, "name", json_text(answer, "decoder")));
        if (only_repeats(view, answer, release))
            continue;
        const char *verdict = json_text(answer, "verdict");
        unsigned length = (unsigned)json_count(answer, "length");
        json_array_append_new(
            rows, json_pack("[sssos+s]", json_text(answer, "decoder"), release,
                            *verdict ? verdict : "(reference)", json_sprintf("%u", length),
                            answer_shown(answer), rejection_mark(answer, length),
                            json_object_get(answer, "unplaced") ? UNPLACED_MARK : ""));
    }
    return aligned(rows);
}

char *evidence_claims(const json_t *view) {
    return aligned(json_object_get(view, "claims"));
}

char *evidence_samples(const json_t *view) {
    const json_t *samples = json_object_get(view, "samples");
    if (!json_array_size(samples))
        return g_strdup("");
    const char *no_text = answer_shown(json_array_get(json_object_get(view, "answers"), 0));
    g_autoptr(json_t) rows = json_pack("[[sss]]", "bytes", "seen", "expected");
    for (size_t i = 0; i < json_array_size(samples); i++) {
        const json_t *sample = json_array_get(samples, i);
        const char *seen = json_string_value(json_object_get(sample, "seen"));
        const char *expected = json_string_value(json_object_get(sample, "expected"));
        const char *no_right_text =
            verdict_of(view) == VERDICT_ACCEPTS_INVALID ? "(invalid)" : "(unknown)";
        Input input = json_input(sample, "hex");
        g_autofree char *words = input_in_words(&input);
        json_array_append_new(rows, json_pack("[ss+s]", words, seen ? seen : no_text,
                                              rejection_mark(view, seen),
                                              expected ? expected : no_right_text));
    }
    return aligned(rows);
}

char *evidence_trigger(const json_t *view) {
    const char *pattern = json_text(view, "pattern");
    Bytes witness = cause_view_witness(view, 0).bytes;
    g_autoptr(GString) bits = g_string_new("witness ");
    g_autoptr(GString) trigger = g_string_new("trigger ");
    for (unsigned bit = 0; bit < 8U * witness.size && pattern[bit]; bit++) {
        g_string_append_printf(bits, "%s%d", bit % 8 ? "" : " ", bytes_bit(&witness, bit));
        g_string_append_printf(trigger, "%s%c", bit % 8 ? "" : " ", pattern[bit]);
    }
    return *pattern ? g_strdup_printf("%s\n%s\n", bits->str, trigger->str) : g_strdup("");
}

char *evidence_settings(const json_t *view, const json_t *summary) {
    const json_t *settings =
        json_object_get(summary_decoder(summary, "name", json_text(view, "decoder")), "settings");
    g_autoptr(json_t) own = json_array();
    for (size_t i = 0; i < json_array_size(settings); i++) {
        const char *setting = json_string_value(json_array_get(settings, i));
        g_autofree char *key = g_strndup(setting, setting ? strcspn(setting, "=") : 0);
        /* These tell Teasel how to treat the decoder, and are no part of its mode. */
        if (key && !words_include("known-bytes strict rejections explores family dialect", key))
            json_array_append(own, json_array_get(settings, i));
    }
    return g_strdelimit(json_join(own, SIZE_MAX, "; "), "\r\n", ' ');
}
