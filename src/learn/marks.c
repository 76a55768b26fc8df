/* A mark is a word or a sign that no reference uses. Either it starts the text, only data follows
 * it, and it answers many invalid inputs: db 0x0f. Or it stands in many instructions, and hardly
 * ever in a valid one: add (bad),%al. An instruction that the references lack does neither. */
#include "learn/marks.h"

#include <string.h>

enum { FEWEST_MNEMONICS = 4, FEWEST_ANSWERS = 5, SHARE = 20 };

typedef struct {
    char *source;
    bool starts_text;
    size_t invalid;
    size_t valid;
    const char *example;
    HashSet mnemonics;
} Mark;

static void mark_free(void *data) {
    Mark *mark = data;
    hash_set_clear(&mark->mnemonics);
    g_free(mark->source);
    g_free(mark);
}

static bool is_data(Span word) {
    return g_ascii_isdigit(*word.start) || !g_ascii_isalpha(*word.start) ||
           strspn(word.start, "0123456789abcdefh") >= word.size;
}

static void count_mark(GHashTable *marks, char *source, TokenId mnemonic, const char *example) {
    Mark *mark = g_hash_table_lookup(marks, source);
    if (!mark && example) {
        mark =
            g_memdup2(&(Mark){g_strdup(source), *source == '^', .example = example}, sizeof *mark);
        g_hash_table_insert(marks, mark->source, mark);
    }
    g_free(source);
    if (!mark)
        return;
    mark->invalid += example != NULL;
    mark->valid += example == NULL;
    hash_set_add(&mark->mnemonics, hash_pair(mnemonic, 0));
}

/* `example` is NULL for the text of a valid input. */
static void count_marks(const Samples *samples, const char *text, const char *example,
                        GHashTable *marks) {
    Tokens tokens;
    tokens_split(samples->isa, text, &tokens);
    bool has_foreign_start = false;
    bool has_only_data = true;
    for (size_t i = 0; i < tokens.count; i++) {
        Span word = tokens.at[i];
        bool is_foreign = !samples_know(samples, tokens.ids[i], true) &&
                          !samples_know(samples, tokens.ids[i], false) && *word.start != '`';
        has_foreign_start |= is_foreign && !tokens.operands[i];
        has_only_data &= !tokens.operands[i] || is_data(word);
        if (is_foreign && strcspn(word.start, G_CSET_DIGITS) >= word.size &&
            (token_kind(tokens.ids[i]) == TOKEN_MARK || !is_data(word)))
            count_mark(marks, g_strdup_printf("`%.*s` => invalid", (int)word.size, word.start),
                       tokens.ids[0], example);
    }
    if (has_foreign_start && has_only_data)
        count_mark(marks, g_strdup_printf("^`%.*s` => invalid", (int)strcspn(text, " `"), text), 0,
                   example);
}

static bool is_mark(const Samples *samples, const Mark *mark) {
    if (mark->invalid < FEWEST_ANSWERS)
        return false;
    if (mark->starts_text)
        return mark->invalid * SHARE >= samples->invalid_inputs;
    return mark->mnemonics.count >= FEWEST_MNEMONICS && mark->valid * SHARE <= mark->invalid;
}

static int compare_marks(const void *a, const void *b) {
    const Mark *left = a;
    const Mark *right = b;
    if (left->invalid != right->invalid)
        return left->invalid > right->invalid ? -1 : 1;
    return strcmp(left->source, right->source);
}

/* Marks the texts that the entry rejects, and returns whether it is the first to reject any. */
static bool rejects_more(const Entry *entry, GPtrArray *texts) {
    bool is_first = false;
    for (size_t i = 0; i < texts->len; i++)
        is_first |= entry_apply(entry, texts->pdata[i], &(Site){0});
    return is_first;
}

static void free_text(void *text) {
    g_string_free(text, TRUE);
}

void learn_marks(Lesson *lesson, Samples *samples) {
    g_autoptr(GHashTable) marks = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, mark_free);
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(free_text);
    for (size_t i = 0; i < samples->of_invalid->len; i++) {
        GString *text = g_string_new(NULL);
        g_ptr_array_add(texts, text);
        lesson_begin_text(lesson, samples->isa, samples->of_invalid->pdata[i], &(Site){0}, text);
        for (size_t e = 0; e < lesson->entries->len; e++)
            entry_apply(taught_at(lesson->entries, e)->entry, text, &(Site){0});
        count_marks(samples, text->str, samples->of_invalid->pdata[i], marks);
    }
    for (size_t i = 0; i < samples->all->len; i++)
        count_marks(samples, sample_at(samples, i)->text, NULL, marks);
    g_autoptr(GList) ranked = g_list_sort(g_hash_table_get_values(marks), compare_marks);
    for (const GList *next = ranked; next; next = next->next) {
        const Mark *mark = next->data;
        if (!is_mark(samples, mark) || lesson_refuses(lesson, mark->source))
            continue;
        g_autoptr(Entry) entry = entry_parse(samples->isa, mark->source, NULL);
        if (entry && rejects_more(entry, texts))
            lesson_add(lesson, samples,
                       (Taught){.source = g_strdup(mark->source),
                                .entry = g_steal_pointer(&entry),
                                .is_narrow = !mark->starts_text,
                                .count = mark->invalid,
                                .example = mark->example});
    }
}
