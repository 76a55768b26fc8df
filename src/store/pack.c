#include "store/pack.h"

#include "base/error.h"
#include "text/plain.h"

#include <stdlib.h>
#include <string.h>
#include <zstd.h>

enum { COMPRESSION_LEVEL = 1, EXPANDED_LIMIT = 1 << 30 };

enum { LENGTH, TEXT, VERDICT, REASON, CAUSE, PAPER_REPORT, COLUMNS };

static void add_column(GString *lines, const char *text) {
    g_string_append_c(lines, '\t');
    if (text)
        g_string_append(lines, text);
}

static const char absent[] = "absent";
static const char unplaced[] = "unplaced";

/* Few decodings have one, so these columns come last, and each names its decoder: 2:absent. */
static void add_extra(GString *lines, size_t decoder, const char *extra) {
    if (extra)
        g_string_append_printf(lines, "\t%zu:%s", decoder, extra);
}

void pack_add(GString *lines, const Record *record, bool whole) {
    Input input = whole ? record->input : record_instruction(record);
    g_string_append(lines, input_text(&input).text);
    for (size_t d = 0; whole && d < record->count; d++) {
        const Decoding *decoding = &record->of[d];
        g_string_append_c(lines, '\t');
        append_decimal(lines, decoding->length, false);
        add_column(lines, decoding->text);
        add_column(lines, verdict_name(decoding->verdict));
        add_column(lines, decoding->reason);
        add_column(lines, decoding->cause);
        add_column(lines, decoding->paper_report);
    }
    for (size_t d = 0; whole && d < record->count; d++) {
        add_extra(lines, d, record->of[d].is_absent ? absent : NULL);
        add_extra(lines, d, record->of[d].is_unplaced ? unplaced : NULL);
        add_extra(lines, d, record->of[d].aspects);
        add_extra(lines, d, record->of[d].more_causes);
    }
    g_string_append_c(lines, '\n');
}

GBytes *pack_compress(const GString *lines) {
    return pack_compress_at(lines, COMPRESSION_LEVEL);
}

GBytes *pack_compress_at(const GString *lines, int level) {
    ZSTD_CCtx *context = ZSTD_createCCtx();
    ZSTD_CCtx_setParameter(context, ZSTD_c_compressionLevel, level);
    ZSTD_CCtx_setParameter(context, ZSTD_c_checksumFlag, 1);
    size_t capacity = ZSTD_compressBound(lines->len);
    void *data = g_malloc(capacity);
    size_t size = ZSTD_compress2(context, data, capacity, lines->str, lines->len);
    ZSTD_freeCCtx(context);
    if (ZSTD_isError(size))
        die("cannot compress records: %s", ZSTD_getErrorName(size));
    return g_bytes_new_take(g_realloc(data, size), size);
}

size_t pack_expanded_size(const void *data, size_t size) {
    return ZSTD_getFrameContentSize(data, size);
}

char *pack_expand(const void *data, size_t size) {
    size_t expanded_size = pack_expanded_size(data, size);
    if (expanded_size > EXPANDED_LIMIT)
        return NULL;
    g_autofree char *lines = g_malloc(expanded_size + 1);
    if (ZSTD_decompress(lines, expanded_size, data, size) != expanded_size)
        return NULL;
    lines[expanded_size] = '\0';
    return g_steal_pointer(&lines);
}

static bool take_decoding(char **line, Decoding *decoding) {
    const char *columns[COLUMNS];
    for (size_t i = 0; i < COLUMNS; i++) {
        columns[i] = strsep(line, "\t");
        if (!columns[i])
            return false;
    }
    unsigned length = (unsigned)strtoul(columns[LENGTH], NULL, 10);
    *decoding = (Decoding){
        .length = length,
        .text = length ? columns[TEXT] : NULL,
        .verdict = verdict_named(columns[VERDICT]),
        .reason = columns[REASON],
        .cause = *columns[CAUSE] ? columns[CAUSE] : NULL,
        .paper_report = *columns[PAPER_REPORT] ? columns[PAPER_REPORT] : NULL,
    };
    return decoding->verdict != VERDICT_COUNT;
}

static bool take_extra(const char *column, Record *record) {
    char *end = NULL;
    size_t decoder = strtoul(column, &end, 10);
    if (end == column || *end != ':' || decoder >= record->count)
        return false;
    const char *extra = end + 1;
    if (g_str_equal(extra, absent))
        record->of[decoder].is_absent = true;
    else if (g_str_equal(extra, unplaced))
        record->of[decoder].is_unplaced = true;
    else if (*extra == '{')
        record->of[decoder].aspects = extra;
    else if (*extra == ' ')
        record->of[decoder].more_causes = extra;
    else
        return false;
    return true;
}

bool pack_next(char **rest, size_t decoders, Record *record) {
    char *line = strsep(rest, "\n");
    if (!*rest || !input_parse(strsep(&line, "\t"), &record->input, NULL))
        return false;
    record->count = line ? decoders : 0;
    for (size_t d = 0; d < record->count; d++)
        if (!take_decoding(&line, &record->of[d]))
            return false;
    while (line)
        if (!take_extra(strsep(&line, "\t"), record))
            return false;
    return true;
}
