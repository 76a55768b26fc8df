/* The assembler's input: each text on a line of its own, between two labels that mark its bytes. */
#pragma once

#include "oracle/assembler.h"

/* A label is a capital and a number, which no safe text has. */
enum { LABEL_START = 'S', LABEL_END = 'E' };

/* Whether a text can be nothing but one instruction: no second statement, directive, label,
 * assignment, quote or open comment. */
bool source_is_safe(const char *text);

void source_begin(GString *source, const Assembler *assembler);

/* `context`, if not NULL, is an instruction to put before the text, on the same line. */
void source_add(GString *source, const Assembler *assembler, size_t index, const char *text,
                const char *context);

/* The index of the text that a line belongs to; SIZE_MAX for the preamble. */
size_t source_text_at_line(size_t line, bool *on_separator);
