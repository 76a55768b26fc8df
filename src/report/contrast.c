#include "report/contrast.h"

#include <string.h>

enum { LONGEST_QUOTE = 60 };

/* Whether a text can be cut before this place: at an end, or at a space or a comma outside
 * brackets.
 */
static bool is_joint(const char *text, size_t place) {
    int depth = 0;
    for (size_t i = 0; i < place; i++)
        depth += (strchr("([{", text[i]) != NULL) - (strchr(")]}", text[i]) != NULL);
    return !place || !text[place] ||
           (!depth && (strchr(" ,", text[place]) || strchr(" ,", text[place - 1])));
}

/* A backquote of the decoder's would end the quotation. */
static char *quoted(const char *start, size_t size) {
    for (; size && strchr(" ,", *start); size--)
        start++;
    while (size && strchr(" ,", start[size - 1]))
        size--;
    g_autofree char *text = g_strdelimit(g_strndup(start, MIN(size, LONGEST_QUOTE)), "`", '\'');
    return size ? g_strdup_printf("`%s%s`", text, size > LONGEST_QUOTE ? "..." : "") : NULL;
}

/* Leaves out the words and operands that the two share at both ends. */
static char *contrast_texts(const char *seen, const char *right) {
    size_t sizes[] = {strlen(seen), strlen(right)};
    size_t shorter = MIN(sizes[0], sizes[1]);
    size_t head = 0;
    size_t tail = 0;
    for (size_t n = 1; n <= shorter && seen[n - 1] == right[n - 1]; n++)
        head = is_joint(seen, n) && is_joint(right, n) ? n : head;
    for (size_t n = 1; n <= shorter - head && seen[sizes[0] - n] == right[sizes[1] - n]; n++)
        tail = is_joint(seen, sizes[0] - n) && is_joint(right, sizes[1] - n) ? n : tail;
    g_autofree char *wrong = quoted(seen + head, sizes[0] - head - tail);
    g_autofree char *wanted = quoted(right + head, sizes[1] - head - tail);
    if (wrong && wanted)
        return g_strconcat(wrong, " for ", wanted, NULL);
    if (wrong)
        return g_strconcat("an extra ", wrong, NULL);
    return wanted ? g_strconcat("no ", wanted, NULL) : NULL;
}

/* The rules for comparing may leave marks of their own, as in %ax=, which no reader knows. */
static char *comparable_if_readable(Judge *judge, const char *text) {
    const char *comparable = judge_comparable(judge, text);
    for (const char *next = comparable; *next; next++)
        if (g_ascii_ispunct(*next) && !strchr(text, *next))
            return NULL;
    return g_strdup(comparable);
}

static char *contrast_readings(Judge *judge, const char *seen, const char *right) {
    g_autofree char *wrong = comparable_if_readable(judge, seen);
    g_autofree char *wanted = comparable_if_readable(judge, right);
    char *contrast = wrong && wanted ? contrast_texts(wrong, wanted) : NULL;
    return contrast ? contrast : contrast_texts(seen, right);
}

static char *as_printed(const Answer *answer) {
    GString *text = g_string_new(answer_as_given(answer));
    g_string_replace(text, ", ", ",", 0);
    return g_string_free(text, FALSE);
}

static size_t count_joints(const char *text) {
    size_t count = 0;
    for (; *text; text++)
        count += strchr(" ,", *text) != NULL;
    return count;
}

/* In the decoders' own words, which their maintainers know, unless those differ in more places. */
static char *contrast_answers(Judge *judge, const DecoderEvidence *own,
                              const DecoderEvidence *right) {
    g_autofree char *seen = as_printed(&own->answer);
    g_autofree char *wanted = as_printed(&right->answer);
    g_autofree char *printed = contrast_texts(seen, wanted);
    g_autofree char *respelt = contrast_readings(judge, own->normal, right->normal);
    bool is_as_short = printed && respelt && count_joints(printed) <= count_joints(respelt);
    return is_as_short ? g_steal_pointer(&printed) : g_steal_pointer(&respelt);
}

static char *example_of(const char *text) {
    g_autofree char *quote = quoted(text, strlen(text));
    return g_strconcat("such as ", quote, NULL);
}

char *witness_contrast(Judge *judge, const Evidence *evidence, const Witness *witness,
                       const CauseKey *key) {
    const DecoderEvidence *own = &evidence->of[witness->cause->decoder];
    const DecoderEvidence *right =
        witness->nearest == NO_REFERENCE ? NULL : &evidence->of[witness->nearest];
    unsigned length = own->answer.length;
    if (key->verdict == VERDICT_ACCEPTS_INVALID && key->symptom.ground == GROUND_FORBIDDEN)
        return key->is_lenient ? NULL : g_strdup("its text hides or alters that");
    /* "shows `psel` for `whilege`" */
    if (key->symptom.kind == SYMPTOM_MNEMONIC && *key->scope)
        return NULL;
    if (key->verdict == VERDICT_WRONG_TEXT)
        return right ? contrast_answers(judge, own, right)
                     : example_of(answer_as_given(&own->answer));
    if (key->verdict == VERDICT_WRONG_LENGTH && right)
        return g_strdup_printf("%u byte%s for %u", length, length == 1 ? "" : "s",
                               right->answer.length);
    return key->verdict == VERDICT_REJECTS_VALID && right ? example_of(right->normal) : NULL;
}
