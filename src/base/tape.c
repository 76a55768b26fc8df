#include "base/tape.h"

#include <string.h>

/* A number takes seven bits a byte, lowest first. The eighth says that more follow. */
enum { DIGIT_BITS = 7, MORE = 1 << DIGIT_BITS };

Tape tape_to_record(void) {
    return (Tape){.recording = g_string_new(NULL)};
}

Tape tape_to_play(GBytes *data) {
    const char *start = g_bytes_get_data(data, NULL);
    return (Tape){.next = start, .end = start ? start + g_bytes_get_size(data) : NULL};
}

void tape_clear(Tape *tape) {
    if (tape->recording)
        g_string_free(g_steal_pointer(&tape->recording), TRUE);
}

static uint64_t read_number(Tape *tape, uint64_t most) {
    uint64_t value = 0;
    for (unsigned shift = 0; shift < 64 && tape_has_more(tape); shift += DIGIT_BITS) {
        uint8_t digit = (uint8_t)*tape->next++;
        value |= (uint64_t)(digit % MORE) << shift;
        if (value > most)
            break;
        if (digit < MORE)
            return value;
    }
    tape->is_broken = true;
    return 0;
}

uint64_t tape_number(Tape *tape, uint64_t value, uint64_t most) {
    if (tape_plays(tape))
        return read_number(tape, most);
    uint64_t rest = value;
    for (; rest >= MORE; rest >>= DIGIT_BITS)
        g_string_append_c(tape->recording, (char)(rest % MORE + MORE));
    g_string_append_c(tape->recording, (char)rest);
    return value;
}

/* Returns the size. When it plays, it fills the rest of `data` with zeros. */
static size_t tape_block(Tape *tape, void *data, size_t size, size_t capacity) {
    size = tape_number(tape, size, capacity);
    if (!tape_plays(tape)) {
        g_string_append_len(tape->recording, data, (gssize)size);
        return size;
    }
    memset(data, 0, capacity);
    tape->is_broken |= size > (size_t)(tape->end - tape->next);
    if (tape->is_broken)
        return 0;
    memcpy(data, tape->next, size);
    tape->next += size;
    return size;
}

void tape_bytes(Tape *tape, Bytes *bytes) {
    bytes->size = (uint8_t)tape_block(tape, bytes->at, bytes->size, MAX_BYTES);
}

void tape_text(Tape *tape, char *text, size_t capacity) {
    text[tape_block(tape, text, tape_plays(tape) ? 0 : strlen(text), capacity - 1)] = '\0';
}
