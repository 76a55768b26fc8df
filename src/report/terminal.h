/* Small helps for text that people read. */
#pragma once

#include "base/input.h"
#include "verdict/verdict.h"

#include <glib.h>
#include <stdint.h>
#include <stdio.h>

typedef enum { STYLE_PLAIN, STYLE_BOLD, STYLE_DIM, STYLE_RED, STYLE_GREEN, STYLE_YELLOW } Style;

/* The escape that sets a style on standard output; empty off a terminal, or with NO_COLOR. */
const char *style(Style wanted);

Style verdict_style(Verdict verdict);

/* What people are shown where a decoder gave no text. */
static inline const char *missing_text(bool is_failure) {
    return is_failure ? "(no answer)" : "(invalid)";
}

/* Beside the text of a decoder that could not be told the address or the context. */
#define UNPLACED_MARK "(at 0, alone)"

/* "8818 after 08bf at 0x8000", with only the parts that it has. */
char *input_in_words(const Input *input);

/* The columns of a terminal, or 100 for anything else. */
int terminal_width(int fd);

/* Prints words from column `indent` on, wrapped to the terminal, and ends the line. */
void print_wrapped(const char *text, int indent);

typedef struct {
    char text[32];
} Grouped;

/* 1234567 as "1,234,567". */
Grouped grouped(uint64_t number);

/* Prints a command of this program for the user to copy: its name, a run's folder and the rest. */
void print_command(const char *name, const char *folder, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
