/* An assembler's message, up to the first value or name that it quotes. */
#pragma once

#include "cause/symptom.h"

typedef struct {
    char text[PHRASE_CAPACITY * 2 / 3];
} Gist;

/* Empty for a message that only says that something is amiss with the operands, since that tells no
 * causes apart. */
Gist gist_of(const char *message);
