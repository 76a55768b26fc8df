#include "input/hex_list.h"

#include "base/error.h"
#include "base/text_file.h"

#include <string.h>

enum { FILE_LIMIT = 256 << 20 };

bool hex_list_read(const char *path, GArray *inputs, GError **error) {
    g_autofree char *text = text_file_read(path, FILE_LIMIT, error);
    if (!text)
        return false;
    char *rest = text;
    for (size_t number = 1; rest; number++) {
        char *line = strsep(&rest, "\n");
        line[strcspn(line, "#")] = '\0';
        if (!*g_strstrip(line))
            continue;
        Bytes input;
        if (!bytes_parse(line, &input, error)) {
            g_prefix_error(error, "%s:%zu: ", g_str_equal(path, "-") ? "standard input" : path,
                           number);
            return false;
        }
        g_array_append_val(inputs, input);
    }
    return true;
}
