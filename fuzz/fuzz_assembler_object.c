/* The object file that an assembler writes. */
#include "target.h"

#include "oracle/object.h"

enum { TEXTS = 4 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autoptr(GString) object = g_string_new_len((const char *)data, (gssize)size);
    g_autofree ObjectPiece *pieces = object_read(object, TEXTS);
    for (size_t i = 0; i < TEXTS; i++)
        g_assert(pieces[i].bytes.size <= (pieces[i].found ? MAX_BYTES : 0));
    return 0;
}
