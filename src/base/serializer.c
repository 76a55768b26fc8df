#include "base/serializer.h"

#include <string.h>

/* A number takes seven bits a byte, lowest first. The eighth says that more follow. */
enum { DIGIT_BITS = 7, MORE = 1 << DIGIT_BITS };

Serializer serializer_to_write(void) {
    return (Serializer){.written = g_string_new(NULL)};
}

Serializer serializer_to_read(GBytes *data) {
    const char *start = g_bytes_get_data(data, NULL);
    return (Serializer){.next = start, .end = start ? start + g_bytes_get_size(data) : NULL};
}

void serializer_clear(Serializer *serializer) {
    if (serializer->written)
        g_string_free(g_steal_pointer(&serializer->written), TRUE);
}

static uint64_t read_number(Serializer *serializer, uint64_t most) {
    uint64_t value = 0;
    for (unsigned shift = 0; shift < 64 && serializer_has_more(serializer); shift += DIGIT_BITS) {
        uint8_t digit = (uint8_t)*serializer->next++;
        value |= (uint64_t)(digit % MORE) << shift;
        if (value > most)
            break;
        if (digit < MORE)
            return value;
    }
    serializer->is_broken = true;
    return 0;
}

uint64_t serializer_number(Serializer *serializer, uint64_t value, uint64_t most) {
    if (serializer_reads(serializer))
        return read_number(serializer, most);
    uint64_t rest = value;
    for (; rest >= MORE; rest >>= DIGIT_BITS)
        g_string_append_c(serializer->written, (char)(rest % MORE + MORE));
    g_string_append_c(serializer->written, (char)rest);
    return value;
}

/* Returns the size. When it plays, it fills the rest of `data` with zeros. */
static size_t serializer_block(Serializer *serializer, void *data, size_t size, size_t capacity) {
    size = serializer_number(serializer, size, capacity);
    if (!serializer_reads(serializer)) {
        g_string_append_len(serializer->written, data, (gssize)size);
        return size;
    }
    memset(data, 0, capacity);
    serializer->is_broken |= size > (size_t)(serializer->end - serializer->next);
    if (serializer->is_broken)
        return 0;
    memcpy(data, serializer->next, size);
    serializer->next += size;
    return size;
}

void serializer_bytes(Serializer *serializer, Bytes *bytes) {
    bytes->size = (uint8_t)serializer_block(serializer, bytes->at, bytes->size, MAX_BYTES);
}

void serializer_text(Serializer *serializer, char *text, size_t capacity) {
    text[serializer_block(serializer, text, serializer_reads(serializer) ? 0 : strlen(text),
                          capacity - 1)] = '\0';
}

void serializer_input(Serializer *serializer, Input *input) {
    serializer_bytes(serializer, &input->bytes);
    serializer_bytes(serializer, &input->after);
    serializer_word(serializer, &input->address);
}
