/* Foreign spellings for a decoder that is to be learnt. Each word of the setting `spelling` turns
 * one on, and none loses anything. */
#include "teasel/decoder.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum { RESPELT_CAPACITY = 512 };

static int spells(const char *word) {
    return teasel_option_has("spelling", word);
}

static size_t operand_size(const char *start) {
    size_t size = 0;
    for (int depth = 0; start[size] && (start[size] != ',' || depth > 0); size++)
        depth += (strchr("([{", start[size]) != NULL) - (strchr(")]}", start[size]) != NULL);
    return size;
}

static void reverse_operands(char *operands) {
    char old[RESPELT_CAPACITY];
    size_t end = (size_t)snprintf(old, sizeof old, "%s", operands);
    for (const char *next = old; *next;) {
        size_t size = operand_size(next);
        end -= size;
        memcpy(operands + end, next, size);
        next += size;
        if (*next && next++)
            operands[--end] = ',';
    }
}

/* The operands follow the last blank that only prefixes and a mnemonic precede. */
static char *find_operands(char *text) {
    size_t size = strcspn(text, " ");
    while (teasel_option_has("isa", "x86_64") && text[size] &&
           (islower((unsigned char)text[size + 1]) || text[size + 1] == '{') &&
           !strstr(text + size, "sae}"))
        size += 1 + strcspn(text + size + 1, " ");
    return text + size + (text[size] != '\0');
}

static void respell_word(const char *word, int size, FILE *out) {
    if (strncmp(word, "0x", 2) == 0 && spells("hex-suffix"))
        fprintf(out, "0%.*sh", size - 2, word + 2);
    else if (strncmp(word, "0x", 2) == 0 && spells("hex-sign"))
        fprintf(out, "&%.*s", size - 2, word + 2);
    else if (size > 1 && isalpha((unsigned char)*word) && isdigit((unsigned char)word[size - 1]) &&
             size <= 5 && spells("registers"))
        fprintf(out, "reg%.*s", size, word);
    else
        fprintf(out, "%.*s", size, word);
}

static void respell_mark(char mark, FILE *out) {
    const char *bracket = strchr("[]()", mark);
    if (bracket && spells("brackets"))
        fputc(*bracket == '[' || *bracket == '(' ? '<' : '>', out);
    else if ((mark == '#' || mark == '$') && spells("sigils"))
        fputc('=', out);
    else if (mark != '%' || !spells("sigils"))
        fputc(mark, out);
}

void respell(char *text, size_t capacity);

void respell(char *text, size_t capacity) {
    char old[RESPELT_CAPACITY];
    size_t size = 0;
    for (char *tab = text; (tab = strchr(tab, '\t'));)
        *tab = ' ';
    /* Without its comment and its blanks after commas. */
    for (const char *next = text; *next && size + 1 < sizeof old; next++) {
        if (strncmp(next, " # ", 3) == 0 || strncmp(next, " //", 3) == 0)
            break;
        if (*next != ' ' || (size && !strchr(", ", old[size - 1]) && next[1]))
            old[size++] = *next;
    }
    old[size - (size && old[size - 1] == ' ')] = '\0';
    char *operands = find_operands(old);
    if (spells("reversed"))
        reverse_operands(operands);
    FILE *out = fmemopen(text, capacity, "w");
    int head = (int)(operands - old) - (*operands != '\0');
    fprintf(out, "%.*s%s%s", head, old, spells("mnemonics") ? "_op" : "", *operands ? " " : "");
    for (const char *next = operands; *next;) {
        int word = 0;
        while (isalnum((unsigned char)next[word]))
            word++;
        if (word)
            respell_word(next, word, out);
        else
            respell_mark(*next, out);
        next += word ? word : 1;
    }
    fclose(out);
    for (char *next = text; spells("upper") && *next; next++)
        *next = (char)toupper((unsigned char)*next);
}

void add_junk(const uint8_t *bytes, size_t size, char *text, size_t capacity);

/* After one text in a hundred. */
void add_junk(const uint8_t *bytes, size_t size, char *text, size_t capacity) {
    uint64_t hash = 0;
    for (size_t i = 0; i < size + 2; i++)
        hash = ((hash ^ hash >> 29) + (i < size ? bytes[i] + 1U : 0)) * 0x9e3779b97f4a7c15U;
    if ((hash >> 32) % 100)
        return;
    size_t end = strlen(text);
    for (uint64_t rest = hash >> 8 * (hash % 6); rest && end + 1 < capacity; rest >>= 8)
        text[end++] = (char)(' ' + rest % 95);
    text[end] = '\0';
}
