/* One line from an external command. In protocol 1 it is `LENGTH<TAB>TEXT` or `invalid`, and in
 * protocol 2 a JSON object. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* More than a worker keeps, since it folds blanks first. */
enum { EXTERNAL_TEXT_LIMIT = 1024 };

typedef struct {
    size_t length; /* 0 for a rejection */
    size_t text_size;
    char text[EXTERNAL_TEXT_LIMIT]; /* it may hold any byte */
} ExternalReply;

/* `line` comes without its newline. The error says what the command must print. */
bool external_reply_parse(int protocol, const char *line, size_t size, ExternalReply *reply,
                          GError **error);

bool external_reply_equal(const ExternalReply *a, const ExternalReply *b);
