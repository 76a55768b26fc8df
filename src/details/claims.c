#include "details/claims.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

const char *aspect_name(Aspect aspect) {
    static const char *const names[ASPECTS] = {"reads",       "writes", "memory-read", "memory-write",
                                               "memory-size", "flow",   "target",      "operands"};
    return names[aspect];
}

const char *flow_name(Flow flow) {
    static const char *const names[FLOWS] = {"jump", "call", "return"};
    return names[flow];
}

static Span next_value(const char **next) {
    static const char allowed[] = "abcdefghijklmnopqrstuvwxyz0123456789_.()-?";
    *next += **next == ':';
    Span value = {*next, strspn(*next, allowed)};
    *next += value.size;
    return value;
}

static int64_t number_of(Span value) {
    return value.size ? strtoll(value.start, NULL, 10) : 0;
}

bool detail_word_next(const char **rest, DetailWord *word) {
    const char *next = *rest + strspn(*rest, " ");
    if (!*next)
        return false;
    char letter = *next++;
    Span first = next_value(&next);
    Span last = *next == ':' ? next_value(&next) : first;
    *word = (DetailWord){letter, (unsigned)number_of(first), letter == 'x' ? first : last,
                         number_of(last)};
    *rest = next + strcspn(next, " ");
    return true;
}

static unsigned aspects_of(unsigned lists) {
    return (lists & TEASEL_READS ? 1U << ASPECT_READS : 0) |
           (lists & TEASEL_WRITES ? 1U << ASPECT_WRITES : 0) |
           (lists & TEASEL_MEMORY ? 1U << ASPECT_MEMORY_READ | 1U << ASPECT_MEMORY_WRITE : 0) |
           (lists & TEASEL_FLOW ? 1U << ASPECT_FLOW : 0) |
           (lists & TEASEL_OPERANDS ? 1U << ASPECT_OPERANDS : 0);
}

/* `reading` is followed by the aspect for writing. */
static void add_access(Claims *claims, Aspect reading, unsigned access, UnitSet items) {
    if (access & TEASEL_READS)
        claims->items[reading] = units_or(claims->items[reading], items);
    if (access & TEASEL_WRITES)
        claims->items[reading + 1] = units_or(claims->items[reading + 1], items);
}

static void add_memory(Claims *claims, const DetailWord *word) {
    bool is_first = !claims_memory(claims);
    unsigned size = (unsigned)CLAMP(word->number, 0, G_MAXINT);
    claims->size = is_first || claims->size == size ? size : 0;
    add_access(claims, ASPECT_MEMORY_READ, word->code, only_unit(0));
}

static void take_word(const Units *units, const DetailWord *word, Claims *claims) {
    if (word->letter == 'p') {
        unsigned aspects = aspects_of(word->code);
        claims->provided |= aspects;
        claims->may_omit |= word->number & TEASEL_MAY_OMIT ? aspects : 0;
        claims->may_exceed |= word->number & TEASEL_MAY_EXCEED ? aspects : 0;
    } else if (word->letter == 'r') {
        add_access(claims, ASPECT_READS, word->code,
                   units_named(units, word->name.start, word->name.size));
    } else if (word->letter == 'm') {
        add_memory(claims, word);
    } else if (word->letter == 't') {
        claims->provided |= 1U << ASPECT_TARGET;
        claims->target = (uint64_t)word->number;
    } else if (word->letter == 'c') {
        claims->may_omit = UINT_MAX;
    }
    for (Flow flow = 0; word->letter == 'f' && flow < FLOWS; flow++)
        if (span_equal(word->name, (Span){flow_name(flow), strlen(flow_name(flow))}))
            claims->items[ASPECT_FLOW] = units_or(claims->items[ASPECT_FLOW], only_unit(flow));
}

void claims_parse(const Units *units, const char *line, Claims *claims) {
    *claims = (Claims){line};
    for (DetailWord word; detail_word_next(&line, &word);)
        take_word(units, &word, claims);
    claims->provided |= claims->size ? 1U << ASPECT_MEMORY_SIZE : 0;
}

static void begin_value(GString *json) {
    if (!strchr("[{", json->str[json->len - 1]))
        g_string_append_c(json, ',');
}

static void append_name(GString *json, size_t list_start, Span name) {
    g_autofree char *quoted = g_strdup_printf("\"%.*s\"", (int)name.size, name.start);
    if (strstr(json->str + list_start, quoted))
        return;
    begin_value(json);
    g_string_append(json, quoted);
}

static void append_term(GString *json, const DetailWord *word) {
    static const char *const roles[] = {"operand",      "segment", "base",    "index",     "scale",
                                        "displacement", "shift",   "element", "write-back"};
    bool is_idle = word->letter == 'n' && word->code != TEASEL_OPERAND &&
                   word->code != TEASEL_ELEMENT && word->number >= 0 && word->number <= (word->code == TEASEL_SCALE);
    if (word->code >= G_N_ELEMENTS(roles) || is_idle)
        return;
    begin_value(json);
    g_string_append_printf(json, "{\"%s\":\"%.*s\"}", roles[word->code], (int)word->name.size,
                           word->name.start);
}

static void append_item(GString *json, size_t list_start, unsigned list, const DetailWord *word) {
    static const char *const accesses[] = {"", "r", "w", "rw"};
    if ((word->letter == 'r' && (word->code & list & (TEASEL_READS | TEASEL_WRITES))) ||
        (word->letter == 'f' && list == TEASEL_FLOW)) {
        append_name(json, list_start, word->name);
    } else if (word->letter == 'm' && list == TEASEL_MEMORY) {
        begin_value(json);
        g_string_append_printf(json, "{\"access\":\"%s\"", accesses[word->code & 3]);
        if (word->number)
            g_string_append_printf(json, ",\"size\":%" PRId64, word->number);
        g_string_append_c(json, '}');
    } else if ((word->letter == 'o' || word->letter == 'n') && list == TEASEL_OPERANDS) {
        append_term(json, word);
    }
}

void claims_append_json(const char *line, GString *json) {
    static const char *const keys[] = {"reads", "writes", "memory", "flow", "operands"};
    unsigned provided = 0;
    unsigned partial = 0;
    DetailWord target = {0};
    DetailWord word;
    for (const char *rest = line; detail_word_next(&rest, &word);) {
        provided |= word.letter == 'p' ? word.code : 0;
        partial |= word.letter == 'p' && (word.number & TEASEL_MAY_OMIT) ? word.code : 0;
        target = word.letter == 't' ? word : target;
    }
    g_string_append_c(json, '{');
    for (unsigned i = 0; i < G_N_ELEMENTS(keys); i++) {
        size_t before = json->len;
        begin_value(json);
        g_string_append_printf(json, "\"%s\":[", keys[i]);
        size_t start = json->len;
        for (const char *rest = line; detail_word_next(&rest, &word);)
            append_item(json, start, 1U << i, &word);
        /* An empty list would mean "none". */
        if (!(provided >> i & 1) || ((partial >> i & 1) && json->len == start))
            g_string_truncate(json, before);
        else
            g_string_append_c(json, ']');
    }
    if (target.letter) {
        begin_value(json);
        g_string_append_printf(json, "\"target\":\"0x%" PRIx64 "\"", (uint64_t)target.number);
    }
    g_string_append_c(json, '}');
}
