#include "report/terminal.h"

#include "base/words.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

const char *style(Style wanted) {
    static const char *const escapes[] = {
        [STYLE_PLAIN] = "\033[0m",  [STYLE_BOLD] = "\033[1m",   [STYLE_DIM] = "\033[2m",
        [STYLE_RED] = "\033[1;31m", [STYLE_GREEN] = "\033[32m", [STYLE_YELLOW] = "\033[33m"};
    static int in_colour = -1;
    if (in_colour < 0) {
        const char *no_colour = g_getenv("NO_COLOR");
        in_colour = isatty(STDOUT_FILENO) && !(no_colour && *no_colour) &&
                    g_strcmp0(g_getenv("TERM"), "dumb") != 0;
    }
    return in_colour ? escapes[wanted] : "";
}

Style verdict_style(Verdict verdict) {
    if (verdict == VERDICT_CORRECT)
        return STYLE_GREEN;
    return verdict_blames(verdict) ? STYLE_RED : STYLE_YELLOW;
}

char *input_in_words(const Input *input) {
    GString *words = g_string_new(bytes_hex(&input->bytes).text);
    if (input->after.size)
        g_string_append_printf(words, " after %s", bytes_hex(&input->after).text);
    if (input->address)
        g_string_append_printf(words, " at 0x%" PRIx64, input->address);
    return g_string_free(words, FALSE);
}

int terminal_width(int fd) {
    struct winsize size;
    return ioctl(fd, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 100;
}

void print_wrapped(const char *text, int indent) {
    enum { NARROWEST = 30 };
    size_t room = (size_t)MAX(terminal_width(STDOUT_FILENO) - indent - 1, NARROWEST);
    while (strlen(text) > room) {
        const char *blank = memrchr(text, ' ', room + 1);
        blank = blank ? blank : strchr(text, ' ');
        if (!blank)
            break;
        printf("%.*s\n%*s", (int)(blank - text), text, indent, "");
        text = blank + 1;
    }
    puts(text);
}

Grouped grouped(uint64_t number) {
    char digits[24];
    int count = snprintf(digits, sizeof digits, "%" PRIu64, number);
    Grouped result = {{0}};
    for (int i = 0, size = 0; i < count; i++) {
        if (i && (count - i) % 3 == 0)
            result.text[size++] = ',';
        result.text[size++] = digits[i];
    }
    return result;
}

void print_command(const char *name, const char *folder, const char *format, ...) {
    g_autofree char *program = shell_word(program_invocation_name);
    g_autofree char *run = shell_word(folder);
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *rest = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    printf("  %s %s %s%s%s\n", program, name, run, *rest ? " " : "", rest);
}
