#include "details/shown.h"

#include "text/plain.h"

#include <stdlib.h>
#include <string.h>

static void join_numbered_names(const Units *units, Instruction *instruction) {
    for (size_t i = 1; i < instruction->term_count; i++) {
        Term *number = &instruction->terms[i];
        Term *name = number - 1;
        Span both = {name->word.start, name->word.size + number->word.size + 2};
        if (number->role != ROLE_ELEMENT || name->word.start[name->word.size] != '(' ||
            !has_units(units_named(units, both.start, both.size)))
            continue;
        name->word = both;
        *number = (Term){TERM_NAME, ROLE_QUALIFIER, number->word};
    }
}

/* The text of {z30-z1} also shows z31 and z0. */
static void add_range(const Units *units, size_t first, size_t last, Shown *shown) {
    if (first == MAX_UNITS || last == MAX_UNITS || units->kinds[first] != units->kinds[last])
        return;
    for (size_t unit = first; unit != last; unit = (unit + 1) % units->count)
        if (units->kinds[unit] == units->kinds[first])
            shown->units = units_or(shown->units, only_unit(unit));
}

/* The parser takes a register that is in no set, as the sp of [sp], for the name of a shift. */
static void find_lone_base(Term *term, UnitSet units) {
    if (has_units(units) && term->role == ROLE_SCALE)
        term->role = strchr("[(", term->word.start[-1]) ? ROLE_BASE : ROLE_INDEX;
    term->kind = has_units(units) ? TERM_REGISTER : term->kind;
}

void shown_parse(const Isa *isa, const Units *units, const char *text, Shown *shown) {
    Span body = text_body(isa, text);
    g_autoptr(GString) tight = g_string_new_len(body.start, (gssize)body.size);
    text_make_tight(tight);
    g_strlcpy(shown->text, tight->str, sizeof shown->text);
    instruction_parse(isa, shown->text, &shown->instruction);
    join_numbered_names(units, &shown->instruction);
    shown->units = shown->in_address = shown->repeated = (UnitSet){{0}};
    shown->has_address = false;
    size_t previous = MAX_UNITS;
    for (size_t i = 0; i < shown->instruction.term_count; i++) {
        Term *term = &shown->instruction.terms[i];
        bool may_be_register = term->kind != TERM_NUMBER && term->role != ROLE_QUALIFIER;
        shown->term_units[i] =
            units_named(units, term->word.start, may_be_register ? term->word.size : 0);
        shown->repeated = units_or(shown->repeated, units_and(shown->units, shown->term_units[i]));
        shown->units = units_or(shown->units, shown->term_units[i]);
        find_lone_base(term, shown->term_units[i]);
        bool is_in_address = term->role == ROLE_BASE || term->role == ROLE_INDEX;
        shown->has_address |= is_in_address;
        if (is_in_address)
            shown->in_address = units_or(shown->in_address, shown->term_units[i]);
        size_t unit = next_unit(shown->term_units[i], 0);
        const char *before = term->word.start - 1 - (term->word.start[-1] == ' ');
        if (term->role == ROLE_OPERAND && *before == '-')
            add_range(units, previous, unit, shown);
        previous = unit < MAX_UNITS ? unit : previous;
    }
}

const Term *shown_term(const Shown *shown, size_t unit) {
    for (size_t i = 0; i < shown->instruction.term_count; i++)
        if (has_unit(shown->term_units[i], unit))
            return &shown->instruction.terms[i];
    return NULL;
}

bool text_target_offset(const char *normal, int64_t *offset) {
    const char *dot = strrchr(normal, '.');
    if (!dot || dot == normal || !strchr(" ,", dot[-1]) || (dot[1] != '+' && dot[1] != '-'))
        return false;
    *offset = strtoll(dot + 1, NULL, 10);
    return true;
}
