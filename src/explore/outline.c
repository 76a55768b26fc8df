#include "explore/outline.h"

#include "base/random.h"
#include "text/format.h"

/* Replaces each operand that holds an address by one mark, and keeps the decorations after it. */
static void blank_addresses(Format *format) {
    size_t size = 0;
    size_t operand_start = 0;
    int depth = 0;
    for (size_t i = 0; i < format->size; i++) {
        char next = format->text[i];
        if ((next == '(' || next == '[') && depth++ == 0)
            size = operand_start;
        if (depth == 0 && next == ':')
            size = operand_start;
        else if (depth == 0 || ((next == ')' || next == ']') && --depth == 0))
            format->text[size++] = next;
        if (depth == 0 && (next == ',' || next == ' '))
            operand_start = size;
    }
    format->size = size;
}

Outline outline_of(const Isa *isa, const char *text) {
    Span mnemonic = mnemonic_of(isa, text);
    if (!mnemonic.size)
        return (Outline){0};
    Format format;
    format_of(isa, mnemonic.start, &format);
    if (isa->encoding.prefix_bytes.size)
        blank_addresses(&format);
    uint64_t commas = 0;
    for (size_t i = 0; i < format.size; i++)
        commas += format.text[i] == ',';
    return (Outline){XXH3_64bits(format.text, format.size),
                     hash_pair(XXH3_64bits(mnemonic.start, mnemonic.size), commas)};
}
