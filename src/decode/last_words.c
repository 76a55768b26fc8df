#include "decode/last_words.h"

#include "base/error.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { READ_LIMIT = 64 << 10, EXCERPT_LIMIT = 2000 };

static char *read_log(const Scratch *log) {
    GString *text = g_string_new(NULL);
    scratch_read(log, READ_LIMIT, text);
    for (size_t i = 0; i < text->len; i++)
        if (!g_ascii_isgraph(text->str[i]) && text->str[i] != '\n')
            text->str[i] = ' ';
    return g_string_free(text, FALSE);
}

static void replace_all(char **text, const char *pattern, const char *with) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    char *replaced = g_regex_replace(regex, *text, -1, 0, with, 0, NULL);
    if (replaced) {
        g_free(*text);
        *text = replaced;
    }
}

char *last_words(const Scratch *log) {
    char *text = read_log(log);
    if (!*text)
        return text;
    /* A sanitizer ends with a summary, which belongs first, and a map of memory. */
    replace_all(&text, "(?s)\\A(.*?)SUMMARY: ([^\n]*).*", "\\2. \\1");
    /* Process numbers, rulers and addresses. */
    replace_all(&text, "==\\d+==|={8,}|(\\b(at|on|pc|bp|sp|address) )*\\b0x[0-9a-f]{12}\\b", "");
    replace_all(&text, "\\s+", " ");
    text[strnlen(text, EXCERPT_LIMIT)] = '\0';
    return g_strstrip(text);
}

bool sanitizer_is_reporting(const Scratch *log) {
    g_autofree char *text = read_log(log);
    return strstr(text, "Sanitizer") || strstr(text, ": runtime error: ");
}

static void cut_log(const Scratch *log, off_t size) {
    struct stat status;
    if (fstat(log->fd, &status) == 0 && status.st_size > size && ftruncate(log->fd, size) != 0)
        die("cannot shorten a worker's log: %s", g_strerror(errno));
}

void log_empty(const Scratch *log) {
    cut_log(log, 0);
}

void log_drop_excess(const Scratch *log) {
    cut_log(log, READ_LIMIT);
}
