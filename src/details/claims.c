#include "details/claims.h"

#include "text/ascii.h"

#include <stdlib.h>
#include <string.h>

const char *aspect_name(Aspect aspect) {
    static const char *const names[ASPECTS] = {"reads",        "writes",      "memory-read",
                                               "memory-write", "memory-size", "flow",
                                               "target",       "operands"};
    return names[aspect];
}

const char *flow_name(Flow flow) {
    static const char *const names[FLOWS] = {"jump", "call", "return"};
    return names[flow];
}

static Span next_value(const char **next) {
    *next += **next == ':';
    const char *start = *next;
    while (ascii_is_word_part(**next) || (**next && strchr(".()-?", **next)))
        ++*next;
    return (Span){start, (size_t)(*next - start)};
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
           (lists & TEASEL_OPERANDS ? 1U << ASPECT_OPERANDS : 0) |
           (lists & TEASEL_TARGET ? 1U << ASPECT_TARGET : 0);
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
        claims->has_target = true;
    } else if (word->letter == 'o' || word->letter == 'n') {
        claims->has_address |= word->code == TEASEL_DISPLACEMENT;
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
