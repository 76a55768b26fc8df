#include "details/operands.h"

#include <inttypes.h>

enum { MAX_PARTS = 256 };

typedef struct {
    const Review *review;
    DetailWord parts[MAX_PARTS];
    bool is_matched[MAX_PARTS];
    size_t count;
} Matching;

static const char *const role_words[] = {

    [TEASEL_SEGMENT] = "the segment of an address",
    [TEASEL_BASE] = "the base of an address",
    [TEASEL_INDEX] = "the index of an address",
    [TEASEL_SCALE] = "the scale of an index",
    [TEASEL_DISPLACEMENT] = "the displacement of an address",
    [TEASEL_SHIFT] = "a shift",
    [TEASEL_ELEMENT] = "the number of an element",
    [TEASEL_WRITE_BACK] = "write-back",
};

static const char *role_in_words(unsigned role, bool is_number) {
    if (role == TEASEL_OPERAND)
        return is_number ? "an immediate" : "a register";
    return role_words[role];
}

static TeaselRole role_of(const Shown *shown, const Term *term) {
    static const TeaselRole roles[ROLE_COUNT] = {[ROLE_SEGMENT] = TEASEL_SEGMENT,
                                                 [ROLE_BASE] = TEASEL_BASE,
                                                 [ROLE_INDEX] = TEASEL_INDEX,
                                                 [ROLE_SCALE] = TEASEL_SCALE,
                                                 [ROLE_DISPLACEMENT] = TEASEL_DISPLACEMENT,
                                                 [ROLE_ELEMENT] = TEASEL_ELEMENT};
    const Term *last = term > shown->instruction.terms ? term - 1 : NULL;
    /* As in `lsl #3`. */
    if (term->kind == TERM_NUMBER && last && last->kind == TERM_NAME &&
        last->word.start[last->word.size] == ' ' && last->role != ROLE_QUALIFIER)
        return TEASEL_SHIFT;
    return roles[term->role];
}

/* A text may show -1 as 0xff or 0xffffffff, and a decoder may give it in either way. */
static bool are_one_number(int64_t one, int64_t other) {
    int64_t low = MIN(one, other);
    int64_t high = MAX(one, other);
    for (unsigned bits = 8; bits < 64 && low < 0; bits *= 2)
        if (low >= -(1LL << (bits - 1)) && high == low + (1LL << bits))
            return true;
    return one == other;
}

/* One name may be an alias, as fp is for x29, or of no fixed size, as v0 is. */
static bool are_one_register(const Review *review, Span one, Span other) {
    const Units *units = detail_rules_units(review->known->rules);
    const Lexicon *lexicon = &review->known->isa->lexicon;
    UnitSet ones = units_named(units, one.start, one.size);
    UnitSet others = units_named(units, other.start, other.size);
    unsigned bits[] = {lexicon_find(lexicon, one.start, one.size)->bits,
                       lexicon_find(lexicon, other.start, other.size)->bits};
    return span_equal(one, other) || (has_units(ones) && memcmp(&ones, &others, sizeof ones) == 0 &&
                                      (bits[0] == bits[1] || !bits[0] || !bits[1]));
}

static bool has_value(const Matching *matching, const DetailWord *part, const Term *term) {
    if (term->kind == TERM_NUMBER)
        return part->letter == 'n' && are_one_number(part->number, term->value);
    return part->letter == 'o' && are_one_register(matching->review, part->name, term->word);
}

/* Libraries differ on where a number or a register belongs, as for the 8 of `[x1], #8`. A base must
 * be given as one. */
static bool may_stand_for(unsigned given, TeaselRole shown) {
    return (given == TEASEL_BASE) == (shown == TEASEL_BASE) && given != TEASEL_WRITE_BACK &&
           (given == TEASEL_SCALE) == (shown == TEASEL_SCALE) &&
           (given == TEASEL_ELEMENT) == (shown == TEASEL_ELEMENT);
}

static bool match(Matching *matching, const Term *term, bool in_own_role) {
    TeaselRole role = role_of(matching->review->shown, term);
    for (size_t i = 0; i < matching->count; i++) {
        const DetailWord *part = &matching->parts[i];
        if (!matching->is_matched[i] && has_value(matching, part, term) &&
            (in_own_role ? part->code == role : may_stand_for(part->code, role)))
            return matching->is_matched[i] = true;
    }
    return false;
}

/* As in 4*cr1+lt, in zmm2+3 for four registers, and in [r0:128] for an alignment. */
static bool is_part_of_register(const Shown *shown, size_t index) {
    const Term *term = &shown->instruction.terms[index];
    bool follows =
        index && term[-1].role == ROLE_OPERAND && has_units(shown->term_units[index - 1]);
    return (follows && term->word.start[-1] == '+') ||
           (index && term[-1].role == ROLE_BASE && term->word.start[-1] == ':') ||
           (term->role == ROLE_OPERAND && term->word.start[term->word.size] == '*');
}

static bool must_be_given(const Shown *shown, size_t index) {
    const Term *term = &shown->instruction.terms[index];
    if (term->kind == TERM_NUMBER)
        return !is_idle_number(role_of(shown, term), term->value) &&
               term->role != ROLE_DECORATION && !is_part_of_register(shown, index);
    /* A decoration may name flags, as {dfv=cf} does. */
    if (term->role == ROLE_DECORATION && (!term->name || !term->name->register_set_size))
        return false;
    return has_units(shown->term_units[index]) || term->role == ROLE_SEGMENT;
}

static void report_term(Matching *matching, const Term *term) {
    const Review *review = matching->review;
    TeaselRole role = role_of(review->shown, term);
    bool is_number = term->kind == TERM_NUMBER;
    const DetailWord *instead = NULL;
    for (size_t i = 0; i < matching->count && !instead; i++) {
        const DetailWord *part = &matching->parts[i];
        if (!matching->is_matched[i] && part->code == role && (part->letter == 'n') == is_number) {
            instead = part;
            matching->is_matched[i] = true;
        }
    }
    const char *words = role_in_words(role, is_number);
    g_autofree char *reason =
        g_strdup_printf("its text has %.*s as %s, and its operands have %.*s", (int)term->word.size,
                        term->word.start, words, instead ? (int)instead->name.size : 4,
                        instead ? instead->name.start : "none");
    bool is_missing =
        !instead || (is_number && role != TEASEL_OPERAND && is_idle_number(role, instead->number));
    fault_add(review, ASPECT_OPERANDS, is_missing ? SHOULD_BE_PRESENT : SHOULD_BE_EQUAL, term->word,
              words, reason);
}

/* A shift may be the mnemonic, as in `lsl r0, r1, #2`. */
static bool is_in_text(const Matching *matching, const DetailWord *part) {
    const Shown *shown = matching->review->shown;
    if (part->code == TEASEL_SHIFT && part->letter == 'o')
        return memmem(shown->text, strlen(shown->text), part->name.start, part->name.size);
    const Units *units = detail_rules_units(matching->review->known->rules);
    /* Only units have their aliases listed, so pc may be r15. */
    bool is_other =
        part->letter == 'o' && !has_units(units_named(units, part->name.start, part->name.size));
    for (size_t i = 0; i < shown->instruction.term_count; i++) {
        const Term *term = &shown->instruction.terms[i];
        bool is_like = has_value(matching, part, term) ||
                       (is_other && term->kind != TERM_NUMBER && !has_units(shown->term_units[i]));
        if (is_like && (part->code == TEASEL_SHIFT || part->code == role_of(shown, term)))
            return true;
    }
    return false;
}

static void report_part(const Matching *matching, const DetailWord *part) {
    const Review *review = matching->review;
    const char *words = role_in_words(part->code, part->letter == 'n');
    if (part->code == TEASEL_WRITE_BACK) {
        bool is_shown = shows_write_back(review->known->rules, review->shown->text);
        /* Without an address, Capstone 6 means by it an operand that is read and written. */
        if (is_shown != (part->number != 0) && (is_shown || review->shown->has_address))
            fault_add(review, ASPECT_OPERANDS, is_shown ? SHOULD_BE_PRESENT : SHOULD_BE_ABSENT,
                      span_of(words), words,
                      is_shown ? "its text writes the base back, and its details do not"
                               : "its details write the base back, and its text does not");
        return;
    }
    bool is_of_address = part->code >= TEASEL_BASE && part->code <= TEASEL_DISPLACEMENT;
    if (part->code <= TEASEL_SEGMENT || (is_of_address && !review->shown->has_address) ||
        (part->letter == 'n' && is_idle_number(part->code, part->number)) ||
        is_in_text(matching, part))
        return;
    g_autofree char *reason = g_strdup_printf("its operands have %.*s as %s, and its text has not",
                                              (int)part->name.size, part->name.start, words);
    fault_add(review, ASPECT_OPERANDS, SHOULD_BE_ABSENT, part->name, words, reason);
}

void find_operand_faults(const Review *review) {
    const Claims *own = &review->known->claims[review->decoder];
    const Shown *shown = review->shown;
    const Instruction *text = &shown->instruction;
    if (!has_aspect(own->provided, ASPECT_OPERANDS) || text->is_malformed ||
        has_units(review->known->conventions.ignored[ASPECT_OPERANDS]))
        return;
    Matching matching;
    matching.review = review;
    matching.count = 0;
    DetailWord word;
    for (const char *rest = own->line;
         matching.count < MAX_PARTS && detail_word_next(&rest, &word);) {
        matching.is_matched[matching.count] = false;
        if ((word.letter == 'o' || word.letter == 'n') && word.code < G_N_ELEMENTS(role_words))
            matching.parts[matching.count++] = word;
    }
    bool is_found[MAX_TERMS];
    for (size_t i = 0; i < text->term_count; i++)
        is_found[i] = match(&matching, &text->terms[i], true);
    for (size_t i = 0; i < text->term_count; i++)
        is_found[i] =
            is_found[i] || !must_be_given(shown, i) || match(&matching, &text->terms[i], false);
    for (size_t i = 0; i < text->term_count && !has_aspect(own->may_omit, ASPECT_OPERANDS); i++)
        if (!is_found[i])
            report_term(&matching, &text->terms[i]);
    for (size_t i = 0; i < matching.count; i++)
        if (!matching.is_matched[i])
            report_part(&matching, &matching.parts[i]);
}

static Aspect aspect_of_member(Span member) {
    static const struct {
        const char *member;
        Aspect aspect;
    } members[] = {{"reads", ASPECT_READS},        {"writes", ASPECT_WRITES},
                   {"memory", ASPECT_MEMORY_READ}, {"size", ASPECT_MEMORY_SIZE},
                   {"flow", ASPECT_FLOW},          {"target", ASPECT_TARGET}};
    for (size_t i = 0; i < G_N_ELEMENTS(members); i++)
        if (span_equal(member, span_of(members[i].member)))
            return members[i].aspect;
    return ASPECT_OPERANDS;
}

static bool is_flow(Span name) {
    for (Flow flow = 0; flow < FLOWS; flow++)
        if (span_equal(name, span_of(flow_name(flow))))
            return true;
    return false;
}

void find_range_faults(const Review *review) {
    DetailWord word;
    for (const char *rest = review->known->claims[review->decoder].line;
         detail_word_next(&rest, &word);) {
        if (word.letter != 'x' && (word.letter != 'f' || is_flow(word.name)))
            continue;
        Span member = word.letter == 'x' ? word.name : span_of("flow");
        g_autofree char *role = g_strndup(member.start, member.size);
        g_autofree char *value = word.letter == 'x' ? g_strdup_printf("%" PRId64, word.number)
                                                    : g_strndup(word.name.start, word.name.size);
        g_autofree char *reason =
            g_strdup_printf("its %s is out of range%s%s", role, g_str_equal(value, "0") ? "" : ": ",
                            g_str_equal(value, "0") ? "" : value);
        DetailFault *fault = fault_add(review, ASPECT_OPERANDS, SHOULD_BE_ABSENT,
                                       word.letter == 'x' ? member : word.name, role, reason);
        fault->aspect = aspect_of_member(member);
        fault->pattern = PATTERN_OUT_OF_RANGE;
    }
}
