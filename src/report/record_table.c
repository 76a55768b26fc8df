#include "report/record_table.h"

#include "report/terminal.h"
#include "store/json_members.h"

#include <inttypes.h>
#include <string.h>

enum { VERDICT_WIDTH = sizeof "accepts-invalid" - 1, LENGTH_WIDTH = 2 };

static const char *shown_text(const Decoding *decoding) {
    return decoding->text ? decoding->text : missing_text(verdict_is_failure(decoding->verdict));
}

/* Decoders that share a reason get it once, under the last of them. */
static bool next_has_same_reason(const DecoderNames *decoders, const Record *record,
                                 size_t decoder) {
    return decoder + 1 < record->count && has_decoder(decoders->under_test, decoder + 1) &&
           !record->of[decoder].cause &&
           g_str_equal(record->of[decoder].reason, record->of[decoder + 1].reason);
}

static void print_heading(const DecoderNames *decoders, const Input *input, const Place *place) {
    printf("%s%s%s", style(STYLE_BOLD), bytes_hex(&input->bytes).text, style(STYLE_PLAIN));
    if (input->after.size)
        printf("  after %s", bytes_hex(&input->after).text);
    bool was_moved = decoders->has_given_addresses && input->address != place->address;
    if (was_moved)
        printf("  at 0x%" PRIx64, input->address);
    if (place->is_known)
        printf("%s 0x%" PRIx64, was_moved ? ", from" : "  at", place->address);
    if (place->symbol)
        printf(" <%s+0x%" PRIx64 ">", place->symbol, place->offset);
    putchar('\n');
}

/* Returns whether they stand for its reason. */
static bool print_faults(const Decoding *decoding, int indent) {
    if (decoding->verdict != VERDICT_WRONG_DETAILS)
        return false;
    g_autoptr(json_t) aspects = json_loads(decoding->aspects, 0, NULL);
    const json_t *faults = json_object_get(aspects, "faults");
    for (size_t i = 0; i < json_array_size(faults); i++) {
        const json_t *fault = json_array_get(faults, i);
        g_autofree char *line =
            g_strdup_printf("%s (cause %s)", json_text(fault, "reason"), json_text(fault, "cause"));
        printf("%*s", indent, "");
        print_wrapped(line, indent);
    }
    if (decoding->standing)
        printf("%*s(%s)\n", indent, "", decoding->standing);
    return true;
}

void record_print_table(const DecoderNames *decoders, const Record *record, const Place *place) {
    int name_width = 0;
    for (size_t d = 0; d < record->count; d++)
        name_width = MAX(name_width, (int)strlen(decoders->names[d]));
    print_heading(decoders, &record->input, place);
    for (size_t d = 0; d < record->count; d++) {
        const Decoding *decoding = &record->of[d];
        bool is_tested = has_decoder(decoders->under_test, d);
        printf("  %-*s  %s%-*s%s  %*u  %s%s\n", name_width, decoders->names[d],
               style(is_tested ? verdict_style(decoding->verdict) : STYLE_DIM), VERDICT_WIDTH,
               is_tested ? verdict_name(decoding->verdict) : "(reference)", style(STYLE_PLAIN),
               LENGTH_WIDTH, decoding->length, shown_text(decoding),
               decoding->is_unplaced ? "  " UNPLACED_MARK : "");
        if (!is_tested || next_has_same_reason(decoders, record, d))
            continue;
        int indent = name_width + VERDICT_WIDTH + LENGTH_WIDTH + 10;
        if (print_faults(decoding, indent))
            continue;
        g_autofree char *reason =
            decoding->cause ? g_strdup_printf("%s (%s%scause %s)", decoding->reason,
                                              decoding->standing ? decoding->standing : "",
                                              decoding->standing ? " " : "", decoding->cause)
                            : g_strdup(decoding->reason);
        printf("%*s%s", indent, "",
               style(decoding->verdict == VERDICT_CORRECT ? STYLE_DIM : STYLE_PLAIN));
        print_wrapped(reason, indent);
        fputs(style(STYLE_PLAIN), stdout);
    }
}
