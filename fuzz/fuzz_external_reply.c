/* A line from an --external command, read in both protocols. Its details must give JSON. */
#include "target.h"

#include "details/claims_json.h"
#include "worker/details_line.h"
#include "worker/external_details.h"
#include "worker/external_reply.h"

#include <jansson.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    for (int protocol = 1; protocol <= 2; protocol++) {
        g_autoptr(GError) error = NULL;
        ExternalReply reply;
        if (!external_reply_parse(protocol, (const char *)data, size, &reply, &error)) {
            g_assert(error && *error->message);
            continue;
        }
        g_assert(reply.text_size <= MIN(size, sizeof reply.text));
        g_assert(reply.length <= G_MAXUINT16 && (reply.length || !reply.text_size));
    }
    external_details_tell((const char *)data, size);
    g_autoptr(GString) text = g_string_new(NULL);
    claims_append_json(details_line_take(), text);
    json_auto_t *details = json_loads(text->str, 0, NULL);
    g_assert(json_is_object(details));
    return 0;
}
