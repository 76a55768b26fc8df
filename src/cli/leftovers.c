#include "cli/leftovers.h"

#include "base/error.h"

#include <stdio.h>

void leftovers_add(Leftovers *leftovers, const Bytes *input, unsigned length) {
    if (length && length < input->size && !leftovers->count++) {
        leftovers->first = *input;
        leftovers->first_length = length;
    }
}

void leftovers_add_record(const Record *record, void *leftovers) {
    leftovers_add(leftovers, &record->input.bytes, record_instruction(record).bytes.size);
}

void leftovers_tell(const Leftovers *leftovers) {
    if (!leftovers->count || flush_output() != 0)
        return;
    const Bytes *input = &leftovers->first;
    Bytes instruction = bytes_cut(input, leftovers->first_length);
    Bytes rest = bytes_from(input->at + instruction.size, input->size - instruction.size);
    g_autofree char *others =
        leftovers->count > 1
            ? g_strdup_printf(", and %zu inputs in all have such bytes", leftovers->count)
            : g_strdup("");
    note("only an input's first instruction counts. After %s, %s is left over%s. Give each "
         "instruction a line or an argument of its own.",
         bytes_hex(&instruction).text, bytes_hex(&rest).text, others);
}
