#include "cause/symptom.h"

#include "text/numbers.h"

#include <stdio.h>
#include <string.h>

/* Another instruction or count of operands leaves the rest uncompared, so it costs more. */
enum { GRAVE_COST = 5 };

typedef struct {
    const Instruction *seen;
    const Instruction *right;
    Difference *difference;
} Comparison;

Symptom symptom_new(SymptomKind kind, const char *what) {
    Symptom symptom = {(uint8_t)kind};
    g_strlcpy(symptom.what, what, sizeof symptom.what);
    return symptom;
}

static void copy_span(char name[NAME_CAPACITY], Span span) {
    memcpy(name, span.start, MIN(span.size, NAME_CAPACITY - 1));
}

/* Returns the symptom to fill in, or NULL if one as grave is known. */
static Symptom *note(Difference *difference, SymptomKind kind, unsigned cost) {
    difference->cost += cost;
    difference->kinds |= 1U << kind;
    if (difference->symptom.kind && difference->symptom.kind <= kind)
        return NULL;
    *difference = (Difference){{(uint8_t)kind}, difference->kinds, difference->cost};
    return &difference->symptom;
}

/* A register's file, or a decoration's or a mark's word: NtoN for {1to16}. */
static void name_class(const Term *term, char class[NAME_CAPACITY]) {
    bool is_own_class = term->role == ROLE_DECORATION || term->role == ROLE_MARK;
    if (term->kind == TERM_REGISTER || !is_own_class) {
        const char *word = term->kind == TERM_NUMBER ? "number" : "name";
        g_strlcpy(class, term->kind == TERM_REGISTER ? term->name->file : word, NAME_CAPACITY);
        return;
    }
    for (size_t i = 0, size = 0; i < term->word.size && size + 1 < NAME_CAPACITY; i++)
        if (!g_ascii_isdigit(term->word.start[i]))
            class[size++] = term->word.start[i];
        else if (!size || class[size - 1] != 'N')
            class[size++] = 'N';
}

static void name_value(const Term *term, char value[NAME_CAPACITY]) {
    if (term->kind == TERM_NUMBER || (term->kind == TERM_REGISTER && term->value >= 0))
        snprintf(value, NAME_CAPACITY, "%" G_GINT64_FORMAT, term->value);
    else
        copy_span(value, term->word);
}

static bool is_power_of_two(uint64_t value) {
    return value && !(value & (value - 1));
}

static bool is_scaled(int64_t larger, int64_t smaller) {
    return smaller && larger != INT64_MIN && larger % smaller == 0 &&
           is_power_of_two((uint64_t)(larger / smaller));
}

static SymptomKind compare_numbers(int64_t seen, int64_t right, Direction *direction) {
    enum { NARROWEST_WRAP = 8 };
    uint64_t gap = (uint64_t)MAX(seen, right) - (uint64_t)MIN(seen, right);
    /* Read without its sign, a negative number has its top bit set. */
    bool is_wrapped =
        is_power_of_two(gap) && gap >= NARROWEST_WRAP && (uint64_t)MAX(seen, right) >= gap / 2;
    /* A real number has a bit for its sign. */
    bool is_negated = !((uint64_t)seen + (uint64_t)right) || (seen ^ right) == INT64_MIN;
    bool is_sign = (seen < 0) != (right < 0) && (is_wrapped || is_negated);
    if (is_sign || is_scaled(seen, right) || is_scaled(right, seen))
        *direction = (is_sign ? right < 0 : is_scaled(seen, right)) ? OFF_TOO_HIGH : OFF_TOO_LOW;
    return is_sign ? SYMPTOM_SIGN : SYMPTOM_NUMBER;
}

/* One decoder may give a register by its number alone, and v32 is a wrong v0. */
static bool stands_for_register(const Term *term, const Term *other) {
    return other->kind == TERM_REGISTER && term->kind != TERM_REGISTER && term->value >= 0 &&
           other->value >= 0 && !strchr("$#", term->word.start[-1]);
}

/* An address may leave out a scale of 1 and a displacement of 0. */
static bool is_implied(const Term *term) {
    return term->kind == TERM_NUMBER && role_is_in_address(term->role) &&
           term->value == (term->role == ROLE_SCALE);
}

static SymptomKind compare_terms(const Term *seen, const Term *right, Direction *direction) {
    if (!seen)
        return is_implied(right) ? SYMPTOM_NONE : SYMPTOM_TERM_MISSING;
    if (!right)
        return is_implied(seen) ? SYMPTOM_NONE : SYMPTOM_TERM_EXTRA;
    if (seen->kind == TERM_NUMBER && right->kind == TERM_NUMBER)
        return seen->value == right->value ? SYMPTOM_NONE
                                           : compare_numbers(seen->value, right->value, direction);
    if (span_equal(seen->word, right->word))
        return SYMPTOM_NONE;
    if (stands_for_register(seen, right) || stands_for_register(right, seen)) {
        bool is_bare = seen->kind == TERM_NUMBER || right->kind == TERM_NUMBER;
        SymptomKind of_same_number = is_bare ? SYMPTOM_NONE : SYMPTOM_NAME;
        return seen->value == right->value ? of_same_number : SYMPTOM_REGISTER;
    }
    if (seen->kind == TERM_NAME && right->kind == TERM_NAME)
        return SYMPTOM_NAME;
    if (seen->kind != right->kind || !g_str_equal(seen->name->file, right->name->file))
        return SYMPTOM_KIND;
    if (seen->name->bits == right->name->bits)
        return SYMPTOM_REGISTER;
    *direction = seen->name->bits > right->name->bits ? OFF_TOO_HIGH : OFF_TOO_LOW;
    return SYMPTOM_REGISTER_SIZE;
}

/* Either term may be NULL. */
static void note_terms(Difference *difference, size_t operand, const Term *seen,
                       const Term *right) {
    Direction direction = OFF_NO_WAY;
    SymptomKind kind = compare_terms(seen, right, &direction);
    /* $-1 and $255 beside %al are only two habits. */
    bool is_habit = kind == SYMPTOM_SIGN && numbers_equal(seen, right);
    Symptom *symptom = kind ? note(difference, kind, !is_habit) : NULL;
    if (!symptom)
        return;
    const Term *named = right && !(seen && stands_for_register(right, seen)) ? right : seen;
    symptom->role = (uint8_t)named->role;
    symptom->direction = (uint8_t)direction;
    name_class(named, symptom->what);
    if (kind == SYMPTOM_KIND)
        name_class(seen, symptom->how);
    difference->operand = operand + 1;
    if (seen)
        name_value(seen, difference->seen);
    if (right)
        name_value(right, difference->right);
}

static const char *kind_of(const Instruction *instruction, size_t index) {
    static const char *const names[] = {"register", "number", "name", "address", "list"};
    const Operand *operand = &instruction->operands[index];
    Role role = operand->count ? instruction->terms[operand->first].role : ROLE_OPERAND;
    if (role == ROLE_DECORATION || role == ROLE_TARGET)
        return role == ROLE_TARGET ? "branch target" : "decoration";
    return names[operand->kind];
}

/* The next term of an operand that has a role. */
static const Term *next_term(const Instruction *instruction, size_t index, Role role,
                             size_t *place) {
    const Operand *operand = &instruction->operands[index];
    while (*place < operand->count)
        if (instruction->terms[operand->first + (*place)++].role == role)
            return &instruction->terms[operand->first + *place - 1];
    return NULL;
}

static void compare_operands(const Comparison *comparison, size_t seen, size_t right) {
    const Operand *operands[] = {&comparison->seen->operands[seen],
                                 &comparison->right->operands[right]};
    if (span_equal(operands[0]->text, operands[1]->text))
        return;
    if ((operands[0]->kind == OPERAND_ADDRESS) != (operands[1]->kind == OPERAND_ADDRESS)) {
        Symptom *symptom = note(comparison->difference, SYMPTOM_KIND, 2);
        if (symptom) {
            g_strlcpy(symptom->what, kind_of(comparison->right, right), NAME_CAPACITY);
            g_strlcpy(symptom->how, kind_of(comparison->seen, seen), NAME_CAPACITY);
        }
        return;
    }
    for (Role role = 0; role < ROLE_COUNT; role++) {
        for (size_t places[] = {0, 0};;) {
            const Term *one = next_term(comparison->seen, seen, role, &places[0]);
            const Term *other = next_term(comparison->right, right, role, &places[1]);
            if (!one && !other)
                break;
            note_terms(comparison->difference, right, one, other);
        }
    }
}

static bool operands_match(const Comparison *comparison, size_t seen, size_t right) {
    Difference difference = {0};
    compare_operands(&(Comparison){comparison->seen, comparison->right, &difference}, seen, right);
    return !(difference.kinds & ~(1U << SYMPTOM_SIGN));
}

static bool is_reordering(const Comparison *comparison) {
    size_t count = comparison->seen->operand_count;
    unsigned misplaced = 0;
    for (size_t i = 0; i < count; i++)
        misplaced |= operands_match(comparison, i, i) ? 0 : 1U << i;
    unsigned unused = misplaced;
    for (size_t i = 0; i < count; i++) {
        size_t j = 0;
        while (j < count &&
               !((misplaced >> i & unused >> j & 1) && operands_match(comparison, i, j)))
            j++;
        unused &= ~(1U << j);
    }
    return misplaced && !unused;
}

/* Names the operand that only the longer one has: the last without which the most others match. */
static void note_surplus(const Comparison *comparison) {
    bool is_extra = comparison->seen->operand_count > comparison->right->operand_count;
    size_t count = MIN(comparison->seen->operand_count, comparison->right->operand_count);
    size_t surplus = 0;
    for (size_t skipped = 0, most = 0; skipped <= count; skipped++) {
        size_t matches = 0;
        for (size_t i = 0; i < count; i++)
            matches += operands_match(comparison, i + (is_extra && i >= skipped),
                                      i + (!is_extra && i >= skipped));
        surplus = matches >= most ? skipped : surplus;
        most = MAX(most, matches);
    }
    Symptom *symptom = note(comparison->difference,
                            is_extra ? SYMPTOM_OPERAND_EXTRA : SYMPTOM_OPERAND_MISSING, GRAVE_COST);
    if (symptom)
        g_strlcpy(symptom->what, kind_of(is_extra ? comparison->seen : comparison->right, surplus),
                  NAME_CAPACITY);
}

/* What two mnemonics share at both ends is left out: 132 and 213 for vfmadd132ps and vfmadd213ps.
 */
static void compare_mnemonics(Span seen, Span right, bool share_stem, Difference *difference) {
    while (seen.size && right.size && *seen.start == *right.start) {
        seen = (Span){seen.start + 1, seen.size - 1};
        right = (Span){right.start + 1, right.size - 1};
    }
    SymptomKind of_one_stem = seen.size ? SYMPTOM_VARIANT : SYMPTOM_SUFFIX_MISSING;
    while (seen.size && right.size && seen.start[seen.size - 1] == right.start[right.size - 1]) {
        seen.size--;
        right.size--;
    }
    if (share_stem && (seen.size || right.size)) {
        note(difference, of_one_stem, 2);
    } else if (seen.size || right.size) {
        note(difference, SYMPTOM_MNEMONIC, seen.size + right.size > 2 ? GRAVE_COST + 1 : 2);
        copy_span(difference->symptom.what, right);
        copy_span(difference->symptom.how, seen);
    }
}

/* Another name for the instruction, and not just another suffix: cneg for csneg. */
static bool is_alias(Span seen, Span right) {
    size_t shorter = MIN(seen.size, right.size);
    return shorter > 1 && memcmp(seen.start, right.start, shorter - 1) != 0;
}

void instructions_compare(const Instruction *seen, const Instruction *right, bool share_stem,
                          Difference *difference) {
    *difference = (Difference){0};
    if (seen->is_malformed && !right->is_malformed) {
        note(difference, SYMPTOM_MALFORMED, GRAVE_COST);
        return;
    }
    Comparison comparison = {seen, right, difference};
    compare_mnemonics(seen->mnemonic, right->mnemonic, share_stem, difference);
    if (seen->operand_count != right->operand_count)
        note_surplus(&comparison);
    else if (is_reordering(&comparison))
        note(difference, SYMPTOM_OPERANDS_SWAPPED, 1);
    else
        for (size_t i = 0; i < seen->operand_count; i++)
            compare_operands(&comparison, i, i);
    if (difference->symptom.kind == SYMPTOM_OPERAND_MISSING && share_stem &&
        is_alias(seen->mnemonic, right->mnemonic))
        g_strlcpy(difference->symptom.how, "alias", NAME_CAPACITY);
    Symptom *symptom =
        span_equal(seen->prefixes, right->prefixes) ? NULL : note(difference, SYMPTOM_PREFIX, 1);
    if (symptom && seen->prefixes.size < right->prefixes.size)
        symptom->direction = OFF_TOO_LOW;
    if (!difference->kinds)
        note(difference, SYMPTOM_SPELLING, 0);
}
