/* What an assembler prints about a file called "source". */
#include "target.h"

#include "oracle/diagnostics.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autofree char *output = g_strndup((const char *)data, size);
    Diagnostic diagnostic;
    for (const char *rest = output; diagnostic_next(&rest, "source", &diagnostic);) {
        Span message = diagnostic.message;
        g_assert(message.start >= output && message.size <= (size_t)(rest - message.start));
        g_assert(!memchr(message.start, '\n', message.size));
    }
    return 0;
}
