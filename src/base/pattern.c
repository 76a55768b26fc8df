#include "base/pattern.h"

#include "base/error.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>
#include <string.h>

struct Pattern {
    pcre2_code *code;
    bool compiled_to_machine_code;
    Prefilter prefilter;
};

/* Without a stack of its own, each match would set one up. */
typedef struct {
    pcre2_match_data *data;
    pcre2_match_context *context;
    pcre2_jit_stack *stack;
} Matcher;

static void matcher_free(void *data) {
    Matcher *matcher = data;
    pcre2_match_data_free(matcher->data);
    pcre2_match_context_free(matcher->context);
    pcre2_jit_stack_free(matcher->stack);
    g_free(matcher);
}

static const Matcher *this_threads_matcher(void) {
    enum { STACK_BYTES = 1 << 16 };
    static GPrivate owner = G_PRIVATE_INIT(matcher_free);
    static _Thread_local Matcher *matcher;
    if (!matcher) {
        matcher = g_new(Matcher, 1);
        *matcher = (Matcher){pcre2_match_data_create(PATTERN_MAX_GROUPS, NULL),
                             pcre2_match_context_create(NULL),
                             pcre2_jit_stack_create(STACK_BYTES, STACK_BYTES, NULL)};
        pcre2_jit_stack_assign(matcher->context, NULL, matcher->stack);
        g_private_set(&owner, matcher);
    }
    return matcher;
}

Pattern *pattern_new(const char *source, GError **error) {
    int problem = 0;
    size_t offset = 0;
    pcre2_code *code = pcre2_compile((PCRE2_SPTR)source, PCRE2_ZERO_TERMINATED, PCRE2_NEVER_UTF,
                                     &problem, &offset, NULL);
    if (!code) {
        PCRE2_UCHAR message[256];
        pcre2_get_error_message(problem, message, sizeof message);
        fail(error, "bad regular expression at offset %zu: %s", offset, message);
        return NULL;
    }
    Pattern *pattern = g_new(Pattern, 1);
    size_t machine_code_size = 0;
    pcre2_jit_compile(code, PCRE2_JIT_COMPLETE);
    pcre2_pattern_info(code, PCRE2_INFO_JITSIZE, &machine_code_size);
    *pattern = (Pattern){code, machine_code_size > 0, prefilter_of(source)};
    return pattern;
}

bool pattern_from_key(const IniSection *section, const char *key, Pattern **pattern,
                      GError **error) {
    const IniEntry *entry = ini_entry(section, key);
    g_autoptr(GError) problem = NULL;
    *pattern = entry ? pattern_new(entry->value, &problem) : NULL;
    return !problem || ini_fail(error, entry, "%s", problem->message);
}

void pattern_free(Pattern *pattern) {
    if (pattern)
        pcre2_code_free(pattern->code);
    g_free(pattern);
}

bool pattern_find(const Pattern *pattern, const char *text, size_t size, size_t from,
                  Match *match) {
    const Matcher *matcher = this_threads_matcher();
    int groups = (pattern->compiled_to_machine_code ? pcre2_jit_match : pcre2_match)(
        pattern->code, (PCRE2_SPTR)text, size, from, 0, matcher->data, matcher->context);
    if (groups < 0 || !match)
        return groups >= 0;
    const size_t *offsets = pcre2_get_ovector_pointer(matcher->data);
    size_t filled = groups ? (size_t)groups : PATTERN_MAX_GROUPS;
    for (size_t i = 0; i < PATTERN_MAX_GROUPS; i++) {
        bool took_part = i < filled && offsets[2 * i] != PCRE2_UNSET;
        match->start[i] = took_part ? offsets[2 * i] : 0;
        match->end[i] = took_part ? offsets[2 * i + 1] : 0;
    }
    return true;
}

bool pattern_matches(const Pattern *pattern, const char *text) {
    return pattern && pattern_find(pattern, text, strlen(text), 0, NULL);
}

const Prefilter *pattern_prefilter(const Pattern *pattern) {
    return &pattern->prefilter;
}

unsigned pattern_group_count(const Pattern *pattern) {
    uint32_t count = 0;
    pcre2_pattern_info(pattern->code, PCRE2_INFO_CAPTURECOUNT, &count);
    return count;
}
