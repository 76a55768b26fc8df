#include "decode/external_reply.h"

#include <glib.h>
#include <string.h>

bool external_reply_parse(const char *line, size_t size, ExternalReply *reply) {
    static const char rejection[] = "invalid";
    *reply = (ExternalReply){.text = line};
    if (size && line[size - 1] == '\r')
        size--;
    if (size == strlen(rejection) && memcmp(line, rejection, size) == 0)
        return true;
    size_t digits = 0;
    for (; digits < size && g_ascii_isdigit(line[digits]); digits++)
        reply->length = MIN(reply->length * 10 + (size_t)(line[digits] - '0'), G_MAXUINT16);
    if (!reply->length || digits == size || line[digits] != '\t')
        return false;
    reply->text = line + digits + 1;
    reply->text_size = size - digits - 1;
    return true;
}
