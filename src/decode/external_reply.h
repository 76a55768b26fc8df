/* One line from an external command: `LENGTH<TAB>TEXT`, or `invalid`. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    size_t length;    /* 0 for a rejection */
    const char *text; /* within the line; it may hold any byte */
    size_t text_size;
} ExternalReply;

/* `line` comes without its newline. Returns false for nonsense. */
bool external_reply_parse(const char *line, size_t size, ExternalReply *reply);
