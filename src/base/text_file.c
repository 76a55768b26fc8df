#include "base/text_file.h"

#include "base/error.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

GString *file_read(const char *path, size_t limit, GError **error) {
    FILE *file = strcmp(path, "-") == 0 ? stdin : fopen(path, "rbe");
    if (!file) {
        fail(error, "cannot read %s: %s", path, g_strerror(errno));
        return NULL;
    }
    g_autoptr(GString) raw = g_string_new(NULL);
    char buffer[1 << 16];
    struct stat status;
    bool is_huge = fstat(fileno(file), &status) == 0 && (size_t)status.st_size > limit;
    for (size_t size = 0;
         !is_huge && raw->len <= limit && (size = fread(buffer, 1, sizeof buffer, file));)
        g_string_append_len(raw, buffer, (gssize)size);
    int cause = ferror(file) ? errno : 0;
    if (file != stdin)
        fclose(file);
    if (cause)
        fail(error, "cannot read %s: %s", path, g_strerror(cause));
    else if (is_huge || raw->len > limit)
        fail(error, "%s is larger than the limit of %zu MiB. Split it.", path, limit >> 20);
    else
        return g_steal_pointer(&raw);
    return NULL;
}

/* These files begin with ASCII, so UTF-16 shows by a zero byte even without its mark. */
static const char *wide_encoding(const GString *raw) {
    const unsigned char *start = (const unsigned char *)raw->str;
    if (raw->len < 2)
        return NULL;
    if ((start[0] == 0xff && start[1] == 0xfe) || (start[0] && !start[1]))
        return "UTF-16LE";
    if ((start[0] == 0xfe && start[1] == 0xff) || (!start[0] && start[1]))
        return "UTF-16BE";
    return NULL;
}

char *text_with_plain_white_space(const char *text) {
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    static const char no_break_space[] = "\xc2\xa0";
    GString *plain = g_string_new(NULL);
    for (const char *next = text; *next; next++) {
        if (*next == byte_order_mark[0] && g_str_has_prefix(next, byte_order_mark)) {
            next += strlen(byte_order_mark) - 1;
        } else if (next[0] == no_break_space[0] && next[1] == no_break_space[1]) {
            g_string_append_c(plain, ' ');
            next++;
        } else if (*next != '\r' || next[1] != '\n') {
            g_string_append_c(plain, *next == '\r' ? '\n' : *next);
        }
    }
    return g_string_free(plain, FALSE);
}

char *text_make_printable(char *text, size_t size) {
    for (size_t i = 0; i < size; i++)
        if (!g_ascii_isprint(text[i]))
            text[i] = ' ';
    return text;
}

char *text_from_contents(const GString *contents) {
    const char *text = contents->str;
    size_t size = contents->len;
    const char *encoding = wide_encoding(contents);
    g_autofree char *converted = NULL;
    if (encoding)
        text = converted = g_convert(text, (gssize)size, "UTF-8", encoding, NULL, &size, NULL);
    return text && strlen(text) == size ? text_with_plain_white_space(text) : NULL;
}

char *text_file_read(const char *path, size_t limit, GError **error) {
    g_autoptr(GString) contents = file_read(path, limit, error);
    char *text = contents ? text_from_contents(contents) : NULL;
    if (contents && !text)
        fail(error, "%s is not a text file. Save it as UTF-8.", path);
    return text;
}

bool file_starts_with(const char *path, const char *start) {
    FILE *file = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? fopen(path, "rbe") : NULL;
    if (!file)
        return false;
    while (*start && fgetc(file) == (unsigned char)*start)
        start++;
    fclose(file);
    return !*start;
}
