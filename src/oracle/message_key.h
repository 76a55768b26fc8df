/* An assembler's message, up to the first value or name that it quotes. */
#pragma once

typedef struct {
    char text[84];
} MessageKey;

/* Empty for a message that only says that something is amiss with the operands, since that tells no
 * causes apart. */
MessageKey message_key(const char *message);
