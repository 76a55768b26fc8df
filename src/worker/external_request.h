/* A request of protocol 2, as the relay sends it and as a bug report repeats it. */
#pragma once

#include "base/input.h"

#include <inttypes.h>

/* Appends it without a line end. */
static inline GString *external_request_append(GString *line, const Input *input) {
    g_string_append_printf(line, "{\"hex\": \"%s\", \"address\": \"0x%" PRIx64 "\"",
                           bytes_hex(&input->bytes).text, input->address);
    if (input->after.size)
        g_string_append_printf(line, ", \"after\": \"%s\"", bytes_hex(&input->after).text);
    return g_string_append_c(line, '}');
}
