/* A line from an --external command, read in both protocols. */
#include "target.h"

#include "worker/external_reply.h"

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
    return 0;
}
