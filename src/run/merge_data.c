#include "run/merge_data.h"

#include "report/title.h"

#include <inttypes.h>
#include <string.h>

/* The last column of a diagnosis. Format 1 has only the first of them. */
enum { FLAG_EXOTIC = 1, FLAG_LENIENT = 2 };

static int flags_of(const Diagnosis *diagnosis) {
    return (diagnosis->is_exotic ? FLAG_EXOTIC : 0) |
           (diagnosis->key.is_lenient ? FLAG_LENIENT : 0);
}

void merge_data_add(GString *lines, const Admission *admission, const Record *record,
                    const Diagnosis *diagnoses) {
    g_string_append_printf(lines, "%" PRIx64 "\t%" PRIx64 "\t%" PRIx64, admission->number,
                           admission->key, admission->format);
    for (size_t d = 0; d < record->count; d++) {
        for (const Diagnosis *diagnosis = &diagnoses[d]; diagnosis && record->of[d].cause;
             diagnosis = diagnosis->next) {
            Input simplest = input_with(&diagnosis->finding, diagnosis->simplest);
            g_string_append_printf(lines, "\t%s\t%s\t%s\t%d\t%d", key_phrase(&diagnosis->key).text,
                                   diagnosis->stem, input_text(&simplest).text, diagnosis->steers,
                                   flags_of(diagnosis));
        }
    }
    g_string_append_c(lines, '\n');
}

static bool take_number(char **line, uint64_t *number) {
    const char *column = strsep(line, "\t");
    guint64 value = 0;
    bool is_number = column && g_ascii_string_to_unsigned(column, 16, 0, UINT64_MAX, &value, NULL);
    *number = value;
    return is_number;
}

static bool take_diagnosis(char **line, const Record *record, size_t decoder, const char *id,
                           Diagnosis *diagnosis) {
    const char *phrase = strsep(line, "\t");
    const char *stem = strsep(line, "\t");
    const char *simplest_text = strsep(line, "\t");
    uint64_t steers = 0;
    uint64_t flags = 0;
    Input simplest;
    if (!take_number(line, &steers) || !take_number(line, &flags) ||
        !input_parse(simplest_text, &simplest, NULL))
        return false;
    *diagnosis = (Diagnosis){.key = key_of_phrase(record->of[decoder].verdict, phrase),
                             .finding = input_with(&simplest, record->input.bytes),
                             .simplest = simplest.bytes,
                             .steers = steers,
                             .is_exotic = flags & FLAG_EXOTIC};
    diagnosis->key.is_lenient = flags & FLAG_LENIENT;
    g_strlcpy(diagnosis->id.text, id, sizeof diagnosis->id.text);
    g_strlcpy(diagnosis->stem, stem, sizeof diagnosis->stem);
    return true;
}

bool merge_data_next(char **rest, const Record *record, Admission *admission, GArray *diagnoses) {
    char *line = strsep(rest, "\n");
    admission->input = record->input;
    if (!*rest || !take_number(&line, &admission->number) || !take_number(&line, &admission->key) ||
        !take_number(&line, &admission->format))
        return false;
    g_array_set_size(diagnoses, 0);
    char id[CAUSE_ID_SIZE + 1];
    for (size_t d = 0; d < record->count; d++) {
        for (size_t i = 0; decoding_cause(&record->of[d], i, id); i++) {
            Diagnosis diagnosis;
            if (!take_diagnosis(&line, record, d, id, &diagnosis))
                return false;
            g_array_append_val(diagnoses, diagnosis);
        }
    }
    return !line;
}
