#include "external_reply.h"

#include "base/error.h"

#include <jansson.h>
#include <math.h>
#include <string.h>

static void keep_text(ExternalReply *reply, const char *text, size_t size) {
    reply->text_size = MIN(size, sizeof reply->text);
    memcpy(reply->text, text, reply->text_size);
}

static bool parse_plain(const char *line, size_t size, ExternalReply *reply, GError **error) {
    static const char rejection[] = "invalid";
    if (size && line[size - 1] == '\r')
        size--;
    if (size == strlen(rejection) && memcmp(line, rejection, size) == 0)
        return true;
    size_t digits = 0;
    for (; digits < size && g_ascii_isdigit(line[digits]); digits++)
        reply->length = MIN(reply->length * 10 + (size_t)(line[digits] - '0'), G_MAXUINT16);
    if (!reply->length || digits == size || line[digits] != '\t')
        return fail(error, "It must print LENGTH, a tab and the text, or 'invalid'.%s",
                    size && *line == '{' ? " For JSON, add --decoder-option NAME:protocol=2." : "");
    keep_text(reply, line + digits + 1, size - digits - 1);
    return true;
}

static bool parse_json(const char *line, size_t size, ExternalReply *reply, GError **error) {
    json_error_t problem;
    /* As reals, so that a 64-bit number in a member that is not read does no harm. */
    json_auto_t *object =
        json_loadb(line, size, JSON_ALLOW_NUL | JSON_DECODE_INT_AS_REAL, &problem);
    if (!json_is_object(object)) {
        g_autofree char *why = g_strescape(object ? "this is a list" : problem.text, "\"");
        return fail(error, "In protocol 2 it must print one JSON object a line: %s.", why);
    }
    const json_t *member = json_object_get(object, "length");
    double length = json_real_value(member);
    if (!json_is_real(member) || length < 0 || length != floor(length))
        return fail(error, "Its \"length\" must be a whole number of bytes, or 0 for a rejection.");
    reply->length = length < G_MAXUINT16 ? (size_t)length : G_MAXUINT16;
    if (!reply->length)
        return true;
    const json_t *text = json_object_get(object, "text");
    if (!json_is_string(text))
        return fail(error, "Its \"text\" must be a string, unless \"length\" is 0.");
    keep_text(reply, json_string_value(text), json_string_length(text));
    return true;
}

bool external_reply_parse(int protocol, const char *line, size_t size, ExternalReply *reply,
                          GError **error) {
    reply->length = reply->text_size = 0;
    return (protocol == 2 ? parse_json : parse_plain)(line, size, reply, error);
}

bool external_reply_equal(const ExternalReply *a, const ExternalReply *b) {
    return a->length == b->length && a->text_size == b->text_size &&
           memcmp(a->text, b->text, a->text_size) == 0;
}
