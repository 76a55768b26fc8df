#include "report/page_index.h"

#include "report/cause_view.h"
#include "report/terminal.h"
#include "store/verdicts.h"

#include <string.h>

/* An erratic decoder has no end of words. */
enum { MOST_SPELLINGS = 4000, LONGEST_SPELLING = 40 };

static void add_spelling(json_t *spellings, const char *start, size_t size, const char *input) {
    char word[LONGEST_SPELLING + 1] = "";
    for (size_t i = 0; i < MIN(size, LONGEST_SPELLING); i++)
        word[i] = g_ascii_tolower(start[i]);
    size_t known = json_string_length(json_object_get(spellings, word));
    if (known ? strlen(input) < known : json_object_size(spellings) < MOST_SPELLINGS)
        json_object_set_new(spellings, word, json_string(input));
}

/* A run is read without its architecture's file, so any name before the first punctuation counts.
 * That lets in a lone register, which does no harm. */
static void add_leading_words(json_t *spellings, const char *text, const char *input) {
    static const char name_characters[] = G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "._+-";
    for (const char *word = text; *word; word += strspn(word, " \t")) {
        size_t size = strcspn(word, " \t");
        size_t name_size = g_ascii_isalpha(*word) ? strspn(word, name_characters) : 0;
        if (name_size && (name_size == size || word == text))
            add_spelling(spellings, word, name_size, input);
        if (name_size < size && *word != '{')
            return;
        word += size;
    }
}

static void add_finding(json_t *spellings, const Record *record, size_t own) {
    Input input = finding_input(record, own);
    g_autofree char *words = input_in_words(&input);
    for (size_t d = 0; d < record->count; d++) {
        const Decoding *answer = &record->of[d];
        /* Another decoder's mistake says nothing about this cause. */
        if (answer->text && (d == own || !verdict_blames(verdict_without_details(answer->verdict))))
            add_leading_words(spellings, answer->text, words);
    }
}

static void add_record(const Record *record, void *spellings_by_id) {
    char id[CAUSE_ID_SIZE + 1];
    for (size_t d = 0; d < record->count; d++)
        for (size_t i = 0; decoding_cause(&record->of[d], i, id); i++)
            if (json_object_get(spellings_by_id, id))
                add_finding(json_object_get(spellings_by_id, id), record, d);
}

void causes_add_spellings(Store *store, json_t *causes) {
    g_autoptr(json_t) spellings_by_id = json_object();
    for (size_t i = 0; i < json_array_size(causes); i++) {
        json_t *cause = json_array_get(causes, i);
        json_t *spellings = json_object();
        json_object_set_new(cause, "spellings", spellings);
        json_object_set(spellings_by_id, json_text(cause, "id"), spellings);
        const json_t *also = json_object_get(cause, "also");
        for (size_t j = 0; j < json_array_size(also); j++)
            json_object_set(spellings_by_id, json_text(json_array_get(also, j), "id"), spellings);
    }
    if (json_array_size(causes))
        store_visit_records(store, add_record, spellings_by_id);
}
