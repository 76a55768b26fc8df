#include "report/bit_map.h"

#include "report/terminal.h"
#include "text/format.h"

#include <string.h>

static const char *label_name(Label label) {
    if (label == LABEL_STRUCTURAL)
        return "structural";
    return label == LABEL_RESERVED ? "reserved" : "unused";
}

/* `flipped` may lie past the end, for none. */
static void print_bits(const BitMap *map, unsigned flipped) {
    for (unsigned bit = 0; bit < 8 * map->length; bit++) {
        bool is_flipped = bit == flipped;
        printf("%s%s%d%s", bit && bit % 8 == 0 ? " " : "", is_flipped ? style(STYLE_RED) : "",
               bytes_bit(&map->input, bit) != is_flipped, is_flipped ? style(STYLE_PLAIN) : "");
    }
}

static const char *shown_text(const Answer *answer) {
    return answer->length ? answer->text : missing_text(answer_is_failure(answer));
}

static void print_label_row(const BitMap *map) {
    static const char field_marks[] = G_CSET_DIGITS G_CSET_a_2_z "++++++++++++";
    G_STATIC_ASSERT(sizeof field_marks > MAX_FIELDS);
    for (unsigned bit = 0; bit < 8 * map->length; bit++) {
        Label label = map->labels[bit];
        printf("%s%c", bit && bit % 8 == 0 ? " " : "",
               label >= 0 ? field_marks[label] : g_ascii_toupper(label_name(label)[0]));
    }
}

void bit_map_print(const Isa *isa, const BitMap *map, const Answer *answers) {
    int width = 0;
    for (unsigned i = 0; i <= 8 * map->length; i++)
        width = MAX(width, (int)strlen(shown_text(&answers[i])));
    fputs(style(STYLE_BOLD), stdout);
    print_bits(map, MAX_BITS);
    printf("  %-*s  label%s\n", width, answers[0].text, style(STYLE_PLAIN));
    for (unsigned bit = 0; bit < 8 * map->length; bit++) {
        print_bits(map, bit);
        printf("  %-*s  ", width, shown_text(&answers[bit + 1]));
        if (map->labels[bit] >= 0)
            printf("field %d\n", map->labels[bit]);
        else
            puts(label_name(map->labels[bit]));
    }
    Format format;
    format_of(isa, answers[0].text, &format);
    fputs(style(STYLE_BOLD), stdout);
    print_label_row(map);
    printf("  %s%s\n\n", format.text, style(STYLE_PLAIN));
    Fields fields;
    fields_split(text_body(isa, answers[0].text), &fields);
    for (size_t i = 0; i < fields.count; i++)
        printf("field %zu: %.*s\n", i, (int)fields.at[i].size, fields.at[i].start);
}

json_t *bit_map_json(const Isa *isa, const Bytes *input, const BitMap *map, const char *text) {
    Fields fields;
    fields_split(text_body(isa, text), &fields);
    json_t *field_list = json_array();
    for (size_t i = 0; i < fields.count; i++)
        json_array_append_new(field_list, json_stringn(fields.at[i].start, fields.at[i].size));
    json_t *labels = json_array();
    for (unsigned bit = 0; bit < 8 * map->length; bit++) {
        Label label = map->labels[bit];
        json_array_append_new(labels,
                              label >= 0 ? json_integer(label) : json_string(label_name(label)));
    }
    Format format;
    format_of(isa, text, &format);
    return json_pack("{ss ss si ss so so}", "hex", bytes_hex(input).text, "text", text, "length",
                     (int)map->length, "format", format.text, "fields", field_list, "labels",
                     labels);
}
