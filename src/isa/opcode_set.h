/* A set of ways for an instruction to start after its prefixes, as in `e0-e3 | 7x | 8e xx001xxx`.
 *
 * Bars part the choices. A choice is a row of bytes in memory order, and commas part the values
 * that one byte may have. A value is two hex digits, eight bits or a range; an x is any digit. */
#pragma once

#include "base/bytes.h"
#include "base/ini_file.h"

typedef struct {
    bool has[UINT8_MAX + 1];
} ByteSet;

/* Adds values such as `0d,18-1e`. Returns false if the word is no such list. */
bool byte_set_add(ByteSet *set, const char *word);

typedef struct OpcodeSet OpcodeSet;

/* If the key is absent, *set is NULL and that is no error. */
bool opcode_set_from_key(const IniSection *section, const char *key, OpcodeSet **set,
                         GError **error);

void opcode_set_free(OpcodeSet *set);

/* Whether the bytes from `start` on begin with one of the choices. */
bool opcode_set_has(const OpcodeSet *set, const Bytes *instruction, unsigned start);
