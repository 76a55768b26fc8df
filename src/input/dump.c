#include "input/dump.h"

#include "base/error.h"
#include "input/dump_row.h"
#include "input/lines.h"

#include <string.h>

/* od and hexdump end with the address after the last byte, and fold repeated rows into a star. */
static bool take_ending(const DumpRow *last, const char **at, GError **error) {
    g_autofree char *line = line_at(*at);
    if (g_str_equal(line, "*"))
        return fail(error, "the dump leaves out repeated rows. Make it again with -v.");
    bool is_address = last->kind != ROW_OF_NUMBERS && strlen(line) == strlen(last->address) &&
                      !line[strspn(line, HEX_DIGITS)];
    if (is_address && dump_row_ends_at(last, line))
        *at = line_after(*at);
    else if (is_address && strncmp(line, last->address, 2) == 0)
        return hex_refuse(error, line, "is not the address where the dump ends. Paste it whole.");
    return true;
}

/* Seven digits may be octal, decimal or hex. */
static Place place_of(const DumpRow *row) {
    uint64_t address = g_ascii_strtoull(row->address, NULL, 16);
    bool is_known = row->kind == ROW_OF_NUMBERS || strlen(row->address) != 7 || address < 8;
    return (Place){.is_known = is_known, .address = is_known ? address : 0};
}

bool dump_read(const Notation *notation, const char **at, Bytes *input, Place *place,
               GError **error) {
    *input = (Bytes){0};
    DumpRow last = {0};
    while (**at) {
        DumpRow row;
        if (!dump_row_parse(notation, *at, last.kind ? &last : NULL, &row, error))
            return false;
        if (!row.kind || (last.kind && !dump_row_ends_at(&last, row.address)))
            break;
        if (!hex_append(input, &row.bytes, NULL))
            return fail(error,
                        "a dump is one input, and this one passes the limit of %d bytes. Dump one "
                        "instruction, or give the code itself as a file, with --raw.",
                        MAX_BYTES);
        if (!last.kind)
            *place = place_of(&row);
        last = row;
        *at = line_after(*at);
    }
    return !last.kind || take_ending(&last, at, error);
}
