#include "base/input.h"

#include "base/error.h"
#include "base/hash.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

bool input_equal(const Input *a, const Input *b) {
    return input_compare(a, b) == 0;
}

uint64_t input_hash(const Input *input, uint64_t seed) {
    if (!input_is_plain(input))
        seed = bytes_hash(&input->after, hash_pair(seed, input->address));
    return bytes_hash(&input->bytes, seed);
}

int input_compare(const void *a, const void *b) {
    const Input *left = a;
    const Input *right = b;
    int order = bytes_compare(&left->bytes, &right->bytes);
    order = order ? order : bytes_compare(&left->after, &right->after);
    return order ? order : (left->address > right->address) - (left->address < right->address);
}

InputText input_text(const Input *input) {
    InputText word;
    char *end = word.text;
    if (input->after.size)
        end = stpcpy(stpcpy(end, bytes_hex(&input->after).text), "+");
    end = stpcpy(end, bytes_hex(&input->bytes).text);
    if (input->address)
        snprintf(end, sizeof word.text - (size_t)(end - word.text), "@0x%" PRIx64, input->address);
    return word;
}

bool input_parse(const char *text, Input *input, GError **error) {
    *input = (Input){0};
    if (!strpbrk(text, "+@"))
        return bytes_parse(text, &input->bytes, error);
    g_autofree char *copy = g_strdup(text);
    char *address = copy;
    char *hex = strsep(&address, "@");
    const char *after = strchr(hex, '+') ? strsep(&hex, "+") : NULL;
    guint64 number = 0;
    if (address && !(g_str_has_prefix(address, "0x") &&
                     g_ascii_string_to_unsigned(address + 2, 16, 0, UINT64_MAX, &number, NULL)))
        return fail(error, "'%s' is not an address such as 0x401000", address);
    input->address = number;
    return (!after || bytes_parse(after, &input->after, error)) &&
           bytes_parse(hex, &input->bytes, error);
}

void input_append_all(GArray *array, const Input *like, const GArray *bytes) {
    for (size_t i = 0; i < bytes->len; i++)
        input_append(array, input_with(like, *bytes_at(bytes, i)));
}
