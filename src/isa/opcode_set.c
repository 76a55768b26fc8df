#include "isa/opcode_set.h"

#include "base/words.h"

#include <string.h>

struct OpcodeSet {
    GPtrArray *choices; /* each a GArray of ByteSet */
};

/* Reads a byte's digits, of four bits or of one. `free_bits` gets those under an x. */
static bool read_digits(const char *digits, size_t count, unsigned *value, unsigned *free_bits) {
    if (count != 2 && count != 8)
        return false;
    int base = count == 2 ? 16 : 2;
    for (size_t i = 0; i < count; i++) {
        bool is_free = g_ascii_tolower(digits[i]) == 'x';
        int digit = is_free ? 0 : g_ascii_xdigit_value(digits[i]);
        if (digit < 0 || digit >= base)
            return false;
        *value = *value * (unsigned)base + (unsigned)digit;
        *free_bits = *free_bits * (unsigned)base + (is_free ? (unsigned)base - 1 : 0);
    }
    return true;
}

static bool add_values(ByteSet *set, const char *values) {
    const char *dash = strchr(values, '-');
    const char *upper = dash ? dash + 1 : values;
    unsigned first = 0;
    unsigned last = 0;
    unsigned free_bits = 0;
    if (!read_digits(values, strcspn(values, "-"), &first, &free_bits) ||
        !read_digits(upper, strlen(upper), &last, &free_bits) || first > last ||
        (dash && free_bits))
        return false;
    for (unsigned byte = 0; byte <= UINT8_MAX; byte++)
        set->has[byte] |= (byte & ~free_bits) >= first && (byte & ~free_bits) <= last;
    return true;
}

bool byte_set_add(ByteSet *set, const char *word) {
    g_auto(GStrv) values = g_strsplit(word, ",", -1);
    for (char **value = values; *value; value++)
        if (!add_values(set, *value))
            return false;
    return *values;
}

static bool add_choice(OpcodeSet *set, const IniEntry *entry, const char *choice, GError **error) {
    g_auto(GStrv) words = split_words(choice);
    GArray *row = g_array_new(FALSE, TRUE, sizeof(ByteSet));
    g_ptr_array_add(set->choices, g_array_set_size(row, g_strv_length(words)));
    for (size_t i = 0; words[i]; i++)
        if (!byte_set_add(&g_array_index(row, ByteSet, i), words[i]))
            return ini_fail(error, entry,
                            "'%s' is not one byte. Write 0f, 7x, e0-e3, xx001xxx or c4,c5, with "
                            "blanks between bytes and | between choices.",
                            words[i]);
    return *words || ini_fail(error, entry, "a choice of '%s' has no bytes", entry->key);
}

bool opcode_set_from_key(const IniSection *section, const char *key, OpcodeSet **set,
                         GError **error) {
    const IniEntry *entry = ini_entry(section, key);
    *set = entry ? g_new(OpcodeSet, 1) : NULL;
    if (!entry)
        return true;
    (*set)->choices = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    g_auto(GStrv) choices = g_strsplit(entry->value, "|", -1);
    for (char **choice = choices; *choice; choice++)
        if (!add_choice(*set, entry, *choice, error))
            return false;
    return *choices || ini_fail(error, entry, "'%s' has no value", key);
}

void opcode_set_free(OpcodeSet *set) {
    if (set)
        g_ptr_array_unref(set->choices);
    g_free(set);
}

bool opcode_set_has(const OpcodeSet *set, const Bytes *instruction, unsigned start) {
    for (size_t i = 0; i < set->choices->len; i++) {
        const GArray *row = set->choices->pdata[i];
        size_t matched = 0;
        while (matched < row->len && start + matched < instruction->size &&
               g_array_index(row, ByteSet, matched).has[instruction->at[start + matched]])
            matched++;
        if (matched == row->len)
            return true;
    }
    return false;
}
