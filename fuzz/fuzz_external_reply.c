/* A line from an --external command. */
#include "target.h"

#include "decode/external_reply.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *line = (const char *)data;
    ExternalReply reply;
    if (external_reply_parse(line, size, &reply)) {
        g_assert(reply.text >= line && reply.text_size <= (size_t)(line + size - reply.text));
        g_assert(reply.length <= G_MAXUINT16 && (reply.length || !reply.text_size));
    }
    return 0;
}
