#include "gate/answers.h"

#include "base/error.h"
#include "store/pack.h"

#include <string.h>
#include <sys/stat.h>

enum { COMPRESSION_LEVEL = 15, SIZE_LIMIT = 64 << 20, EXPANDED_LIMIT = 256 << 20 };

static const char magic[] = "teasel-answers";
static const char version_now[] = "1";

AnswerFile *answer_file_new(const char *arch, const char *syntax) {
    AnswerFile *file = g_new(AnswerFile, 1);
    *file =
        (AnswerFile){known_new(), g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref)};
    file->known->arch = known_keep(file->known, arch);
    file->known->syntax = known_keep(file->known, syntax ? syntax : "");
    return file;
}

void answer_file_free(AnswerFile *file) {
    g_ptr_array_unref(file->lists);
    known_free(file->known);
    g_free(file);
}

static KnownDecoder keep_decoder(Known *known, const char *name, const char *adapter,
                                 const char *version, const char *dialect) {
    return (KnownDecoder){known_keep(known, name), known_keep(known, adapter),
                          known_keep(known, version), dialect ? known_keep(known, dialect) : NULL};
}

KnownDecoder answer_file_describe(AnswerFile *file, const Decoder *decoder) {
    g_autofree char *dialect =
        decoder->dialect_file ? g_path_get_basename(decoder->dialect_file) : NULL;
    return keep_decoder(file->known, decoder->name, decoder->adapter, decoder->version, dialect);
}

GArray *answer_file_add_decoder(AnswerFile *file, KnownDecoder decoder) {
    g_array_append_val(file->known->decoders, decoder);
    g_ptr_array_add(file->lists, g_array_new(FALSE, FALSE, sizeof(StoredAnswer)));
    return file->lists->pdata[file->lists->len - 1];
}

StoredAnswer stored_answer_of(AnswerFile *file, const Input *input, const Answer *answer,
                              Verdict verdict) {
    return (StoredAnswer){*input,
                          answer->length ? known_keep(file->known, answer_as_given(answer)) : NULL,
                          (uint8_t)MIN(answer->length, UINT8_MAX), (uint8_t)verdict};
}

bool stored_answer_is(const StoredAnswer *stored, const Answer *answer) {
    if (answer_is_failure(answer) || verdict_is_failure(stored->verdict))
        return answer_is_failure(answer) && verdict_is_failure(stored->verdict);
    return stored->length == MIN(answer->length, UINT8_MAX) &&
           (!answer->length || g_str_equal(stored->text, answer_as_given(answer)));
}

Input stored_flip(const Encoding *encoding, const Input *input, unsigned bit) {
    return input_with(input, encoding_padded(encoding, bytes_flipped(input->bytes, bit)));
}

/* Like texts lie together, and so compress well. */
static int compare_stored(const void *a, const void *b) {
    const StoredAnswer *left = a;
    const StoredAnswer *right = b;
    int order = g_strcmp0(left->text, right->text);
    return order ? order : input_compare(&left->input, &right->input);
}

static void append_list(GString *lines, GArray *list) {
    g_array_sort(list, compare_stored);
    for (size_t i = 0; i < list->len; i++) {
        const StoredAnswer *stored = stored_at(list, i);
        g_string_append_printf(lines, "%s\t%u\t%s\t%s", verdict_name(stored->verdict),
                               stored->length, stored->text ? stored->text : "",
                               input_text(&stored->input).text);
        if (stored->rejected_flips || stored->details)
            g_string_append_printf(lines, "\t%" G_GINT64_MODIFIER "x", stored->rejected_flips);
        if (stored->details)
            g_string_append_printf(lines, "\t%s", stored->details);
        g_string_append_c(lines, '\n');
    }
}

GBytes *answer_file_bytes(AnswerFile *file) {
    g_autoptr(GString) lines = g_string_new(NULL);
    g_string_printf(lines, "%s\t%s\t%s\t%s%s\n", magic, version_now, file->known->arch,
                    file->known->syntax, file->has_details ? "\tdetails" : "");
    for (size_t d = 0; d < file->lists->len; d++) {
        const KnownDecoder *decoder = known_decoder_at(file->known, d);
        g_string_append_printf(lines, "decoder\t%s\t%s\t%s%s%s\n", decoder->name, decoder->adapter,
                               decoder->version, decoder->dialect ? "\t" : "",
                               decoder->dialect ? decoder->dialect : "");
        append_list(lines, file->lists->pdata[d]);
    }
    return pack_compress_at(lines, COMPRESSION_LEVEL);
}

enum { MOST_COLUMNS = 6 };

static size_t split_columns(char *line, char *columns[MOST_COLUMNS]) {
    size_t count = 0;
    while (line && count < MOST_COLUMNS)
        columns[count++] = strsep(&line, "\t");
    return line ? 0 : count;
}

static bool read_line(AnswerFile *file, char *line) {
    enum { VERDICT, LENGTH, TEXT, INPUT, FLIPS, DETAILS };
    char *columns[MOST_COLUMNS];
    size_t count = split_columns(line, columns);
    if ((count == 4 || count == 5) && g_str_equal(columns[0], "decoder"))
        return file->lists->len < MAX_DECODERS &&
               answer_file_add_decoder(file,
                                       keep_decoder(file->known, columns[1], columns[2], columns[3],
                                                    count == 5 ? columns[4] : NULL));
    StoredAnswer stored = {0};
    guint64 length = 0;
    guint64 flips = 0;
    if (count < FLIPS || !file->lists->len || verdict_named(columns[VERDICT]) == VERDICT_COUNT ||
        !g_ascii_string_to_unsigned(columns[LENGTH], 10, 0, UINT8_MAX, &length, NULL) ||
        !input_parse(columns[INPUT], &stored.input, NULL) || !stored.input.bytes.size ||
        (count > FLIPS &&
         !g_ascii_string_to_unsigned(columns[FLIPS], 16, 0, UINT64_MAX, &flips, NULL)) ||
        (8 * stored.input.bytes.size < MOST_FLIPPED_BITS && flips >> 8 * stored.input.bytes.size))
        return false;
    stored = (StoredAnswer){
        stored.input,    length ? known_keep(file->known, columns[TEXT]) : NULL,
        (uint8_t)length, (uint8_t)verdict_named(columns[VERDICT]),
        flips,           count > DETAILS ? known_keep(file->known, columns[DETAILS]) : NULL};
    return g_array_append_val(file->lists->pdata[file->lists->len - 1], stored);
}

static char *read_lines(const char *path, GError **error) {
    struct stat status = {0};
    if (stat(path, &status) == 0 && (!S_ISREG(status.st_mode) || status.st_size > SIZE_LIMIT)) {
        fail(error,
             "%s is no file of up to %d MiB. `teasel export DIR --format answers --out FILE` "
             "writes a run's answers.",
             path, SIZE_LIMIT >> 20);
        return NULL;
    }
    g_autofree char *data = NULL;
    size_t size = 0;
    if (!g_file_get_contents(path, &data, &size, error))
        return NULL;
    char *lines = pack_expanded_size(data, size) <= EXPANDED_LIMIT ? pack_expand(data, size) : NULL;
    if (!lines || !g_str_has_prefix(lines, magic) ||
        strlen(lines) != pack_expanded_size(data, size)) {
        g_clear_pointer(&lines, g_free);
        fail(error,
             "%s holds no stored answers, or is damaged. It is binary, so no tool may change "
             "its line ends. `teasel export DIR --format answers --out FILE` writes it.",
             path);
    }
    return lines;
}

AnswerFile *answer_file_read(const char *path, GError **error) {
    g_autofree char *lines = read_lines(path, error);
    return lines ? answer_file_parse(lines, path, error) : NULL;
}

AnswerFile *answer_file_parse(char *lines, const char *path, GError **error) {
    char *rest = lines;
    char *heading[MOST_COLUMNS];
    size_t count = split_columns(strsep(&rest, "\n"), heading);
    bool has_details = count == 5 && g_str_equal(heading[4], "details");
    if ((count != 4 && !has_details) || !g_str_equal(heading[1], version_now)) {
        fail(error,
             "%s is not of version %s, which this Teasel reads. Use a newer Teasel, or "
             "export the answers again.",
             path, version_now);
        return NULL;
    }
    g_autoptr(AnswerFile) file = answer_file_new(heading[2], heading[3]);
    file->has_details = has_details;
    for (size_t line = 2; rest && *rest; line++) {
        if (!read_line(file, strsep(&rest, "\n"))) {
            fail(error, "%s is damaged in line %zu of its text. Export the answers again.", path,
                 line);
            return NULL;
        }
    }
    return g_steal_pointer(&file);
}
