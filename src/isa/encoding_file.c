#include "isa/encoding_file.h"

#include "base/words.h"

#include <stdlib.h>
#include <string.h>

const char *parse_range(const char *text, unsigned long *first, unsigned long *last) {
    if (!g_ascii_isdigit(*text))
        return NULL;
    char *rest = NULL;
    *first = *last = strtoul(text, &rest, 10);
    if (rest[0] == '-' && g_ascii_isdigit(rest[1]))
        *last = strtoul(rest + 1, &rest, 10);
    return *first <= *last ? rest : NULL;
}

bool load_bytes(const IniSection *section, const char *key, Bytes *bytes, GError **error) {
    const IniEntry *entry = ini_entry(section, key);
    g_autoptr(GError) problem = NULL;
    return !entry || bytes_parse(entry->value, bytes, &problem) ||
           ini_fail(error, entry, "%s", problem->message);
}

/* The numbers of a list, in its order; NULL after an error. */
static GByteArray *load_numbers(const IniEntry *entry, const char *noun, unsigned least,
                                unsigned most, GError **error) {
    g_autoptr(GByteArray) numbers = g_byte_array_new();
    g_auto(GStrv) ranges = split_at(entry->value, " \t,");
    for (char **range = ranges; *range; range++) {
        unsigned long first = 0;
        unsigned long last = 0;
        const char *rest = parse_range(*range, &first, &last);
        if (!rest || *rest || first < least || last > most) {
            ini_fail(error, entry, "'%s' is not a %s from %u to %u, or a range of them", *range,
                     noun, least, most);
            return NULL;
        }
        while (first <= last)
            g_byte_array_append(numbers, &(uint8_t){(uint8_t)first++}, 1);
    }
    if (!numbers->len)
        ini_fail(error, entry, "no %s is given", noun);
    return numbers->len ? g_steal_pointer(&numbers) : NULL;
}

bool load_number_set(const IniEntry *entry, const char *noun, unsigned least, unsigned most,
                     Bytes *set, GError **error) {
    g_autoptr(GByteArray) numbers = load_numbers(entry, noun, least, most, error);
    for (size_t i = 0; numbers && i < numbers->len; i++)
        bytes_set_bit(set, numbers->data[i], true);
    return numbers;
}

static bool load_sizes(const IniSection *section, Encoding *encoding, GError **error) {
    Bytes lengths = {0};
    if (!load_number_set(ini_entry(section, "lengths"), "length", 1, MAX_BYTES, &lengths, error))
        return false;
    for (unsigned length = 1; length <= MAX_BYTES; length++)
        encoding->lengths |= (uint64_t)bytes_bit(&lengths, length) << length;
    encoding->min_length = (unsigned)__builtin_ctzll(encoding->lengths);
    encoding->max_length = 63U - (unsigned)__builtin_clzll(encoding->lengths);
    const IniEntry *width = ini_entry(section, "address-bits");
    guint64 bits = 0;
    if (width && !g_ascii_string_to_unsigned(width->value, 10, 16, 64, &bits, NULL))
        return ini_fail(error, width, "'%s' is not a number of bits from 16 to 64", width->value);
    encoding->address_bits = (unsigned)bits;
    return true;
}

static bool load_prefixes(const IniSection *section, Encoding *encoding, GError **error) {
    Bytes selectors = {0};
    const Bytes *inert = &encoding->inert_prefix;
    if (!load_bytes(section, "prefix-bytes", &encoding->prefix_bytes, error) ||
        !load_bytes(section, "opcode-prefixes", &selectors, error) ||
        !load_bytes(section, "inert-prefix", &encoding->inert_prefix, error))
        return false;
    for (size_t i = 0; i < encoding->prefix_bytes.size; i++) {
        uint8_t byte = encoding->prefix_bytes.at[i];
        encoding->prefixes[byte] = (Prefix){g_intern_string(bytes_hex(&(Bytes){1, {byte}}).text),
                                            byte, 0, memchr(selectors.at, byte, selectors.size)};
    }
    encoding->shape = encoding->prefix_bytes.size ? SHAPE_PREFIXED_BYTES : SHAPE_WORDS;
    return !(inert->size > 1 || (inert->size && !encoding->prefixes[inert->at[0]].class)) ||
           ini_fail(error, ini_entry(section, "inert-prefix"), "give one of the prefix-bytes");
}

/* Bytes that are no prefixes in this mode are passed over, so that modes can share a class. */
static bool load_prefix_class(const IniSection *section, Encoding *encoding, GError **error) {
    Bytes members = {0};
    Bytes flags = {0};
    if (!load_bytes(section, "bytes", &members, error) ||
        !load_bytes(section, "flags", &flags, error))
        return false;
    uint8_t lowest = UINT8_MAX;
    for (size_t i = 0; i < members.size; i++)
        lowest = MIN(lowest, members.at[i]);
    for (size_t i = 0; i < members.size; i++) {
        Prefix *prefix = &encoding->prefixes[members.at[i]];
        if (prefix->class)
            *prefix = (Prefix){section->name, lowest, flags.at[0], prefix->selects};
    }
    return true;
}

static bool load_field(const IniEntry *entry, NamedField *field, GError **error) {
    g_autoptr(GByteArray) places = load_numbers(entry, "bit", 0, MAX_BITS - 1, error);
    if (!places)
        return false;
    if (places->len > MAX_FIELD_BITS)
        return ini_fail(error, entry, "a field has at most %d bits", MAX_FIELD_BITS);
    field->name = entry->key;
    for (; field->width < places->len; field->width++) {
        field->places[field->width] = places->data[field->width];
        bytes_set_bit(&field->bits, places->data[field->width], true);
    }
    return true;
}

static bool load_plain_bits(const IniSection *section, const char *key, Bytes *bits,
                            GError **error) {
    NamedField field = {0};
    bool loaded = !ini_entry(section, key) || load_field(ini_entry(section, key), &field, error);
    *bits = field.bits;
    return loaded;
}

static bool load_layout(const IniSection *section, Encoding *encoding, GError **error) {
    g_array_set_size(encoding->layouts, encoding->layouts->len + 1);
    FieldLayout *layout =
        &g_array_index(encoding->layouts, FieldLayout, encoding->layouts->len - 1);
    for (size_t i = 0; i < section->entries->len; i++) {
        const IniEntry *entry = section->entries->pdata[i];
        if (words_include("opcode plain-zeros plain-ones", entry->key) ||
            entry != ini_entry(section, entry->key))
            continue;
        if (layout->count == MAX_NAMED_FIELDS)
            return ini_fail(error, entry, "more fields than the limit of %d", MAX_NAMED_FIELDS);
        if (!load_field(entry, &layout->at[layout->count++], error))
            return false;
    }
    return load_plain_bits(section, "plain-zeros", &layout->plain[0], error) &&
           load_plain_bits(section, "plain-ones", &layout->plain[1], error) &&
           opcode_set_from_key(section, "opcode", &layout->opcode, error);
}

static void layout_clear(void *layout) {
    opcode_set_free(((FieldLayout *)layout)->opcode);
}

bool encoding_load(const IniFile *file, Encoding *encoding, GError **error) {
    const IniSection *basics = ini_section(file, "isa", "");
    encoding->big_endian = g_str_equal(ini_value(basics, "byte-order"), "big");
    encoding->layouts = g_array_new(FALSE, TRUE, sizeof(FieldLayout));
    g_array_set_clear_func(encoding->layouts, layout_clear);
    bool loaded = load_sizes(basics, encoding, error) && load_prefixes(basics, encoding, error);
    for (size_t i = 0; loaded && i < file->sections->len; i++) {
        const IniSection *section = file->sections->pdata[i];
        if (g_str_equal(section->kind, "prefix"))
            loaded = load_prefix_class(section, encoding, error);
        else if (g_str_equal(section->kind, "fields"))
            loaded = load_layout(section, encoding, error);
    }
    return loaded;
}

void encoding_clear(Encoding *encoding) {
    g_clear_pointer(&encoding->layouts, g_array_unref);
}
