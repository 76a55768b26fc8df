#include "cause/symptom.h"

#include "text/format.h"

#include <stdio.h>
#include <string.h>
#include <xxhash.h>

enum { MAX_OPERANDS = 12 };

typedef struct {
    Span prefixes;
    Span mnemonic;
    Span operands[MAX_OPERANDS];
    size_t count;
} Instruction;

typedef struct {
    const Isa *isa;
    Symptom *gravest;
    unsigned differences;
    uint32_t kinds;
    uint64_t operand; /* this and the next two are of the operand at hand */
    bool in_address;
    bool is_target;
} Comparison;

void symptom_set(Symptom *symptom, SymptomKind kind, const char *format, ...) {
    *symptom = (Symptom){.kind = kind, .kinds = 1U << kind};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(symptom->phrase, sizeof symptom->phrase, format, arguments);
    va_end(arguments);
}

const char *symptom_kind_name(SymptomKind kind) {
    static const char *const names[] = {
        [SYMPTOM_NONE] = "none",
        [SYMPTOM_MNEMONIC] = "mnemonic",
        [SYMPTOM_OPERAND_MISSING] = "operand missing",
        [SYMPTOM_DECORATION_MISSING] = "decoration missing",
        [SYMPTOM_OPERAND_EXTRA] = "operand extra",
        [SYMPTOM_OPERANDS_SWAPPED] = "operands swapped",
        [SYMPTOM_PART_MISSING] = "part missing",
        [SYMPTOM_PART_EXTRA] = "part extra",
        [SYMPTOM_OPERAND_KIND] = "operand kind",
        [SYMPTOM_REGISTER] = "register",
        [SYMPTOM_NAME] = "name",
        [SYMPTOM_SCALE] = "value",
        [SYMPTOM_VALUE] = "value",
        [SYMPTOM_LETTER] = "letter",
        [SYMPTOM_SUFFIX] = "suffix",
        [SYMPTOM_PREFIX] = "prefix",
        [SYMPTOM_SIGN] = "sign",
        [SYMPTOM_SPELLING] = "spelling",
        [SYMPTOM_VARIANT] = "variant",
        [SYMPTOM_BARE_STEM] = "bare stem",
        [SYMPTOM_LENGTH] = "length",
        [SYMPTOM_REJECTION] = "rejection",
        [SYMPTOM_ACCEPTANCE] = "acceptance",
        [SYMPTOM_FAILURE] = "failure",
        [SYMPTOM_STATED] = "stated",
    };
    return names[kind];
}

static void parse(const Isa *isa, const char *text, Instruction *instruction) {
    Span mnemonic = text_mnemonic(isa, (Span){text, strlen(text)});
    *instruction =
        (Instruction){.prefixes = {text, (size_t)(mnemonic.start - text)}, .mnemonic = mnemonic};
    const char *next = mnemonic.start + mnemonic.size;
    while (*next && instruction->count < MAX_OPERANDS) {
        const char *start = ++next;
        for (int depth = 0; *next && (*next != ',' || depth > 0); next++)
            depth += (strchr("([{", *next) != NULL) - (strchr(")]}", *next) != NULL);
        instruction->operands[instruction->count++] = (Span){start, (size_t)(next - start)};
    }
}

/* Returns the symptom to fill in, or NULL if a graver one is known. */
static Symptom *differ(Comparison *comparison, SymptomKind kind) {
    comparison->differences++;
    comparison->kinds |= 1U << kind;
    SymptomKind known = comparison->gravest->kind;
    return known == SYMPTOM_NONE || kind < known ? comparison->gravest : NULL;
}

#define NOTE(comparison, kind, ...)                                                                \
    do {                                                                                           \
        Symptom *noted = differ(comparison, kind);                                                 \
        if (noted) {                                                                               \
            symptom_set(noted, kind, __VA_ARGS__);                                                 \
            noted->operand = (comparison)->operand;                                                \
            noted->in_address = (comparison)->in_address || (comparison)->is_target;               \
        }                                                                                          \
    } while (0)

typedef struct {
    char text[NAME_CAPACITY * 2];
} Class;

/* A field or an operand with its values abstracted, as in a format string. */
static Class class_of(const Isa *isa, Span piece) {
    char text[TEXT_CAPACITY];
    snprintf(text, sizeof text, "_ %.*s", (int)piece.size, piece.start);
    Format format;
    format_of(isa, text, &format);
    Class class;
    g_strlcpy(class.text, format.text + MIN(format.size, 2), sizeof class.text);
    return class;
}

static Span without_sigil(Span field) {
    while (field.size && strchr("%$#*.", *field.start))
        field = (Span){field.start + 1, field.size - 1};
    return field;
}

static Span leading_word(Span field) {
    Span word = {without_sigil(field).start, 0};
    while (word.start + word.size < field.start + field.size &&
           (g_ascii_isalnum(word.start[word.size]) || word.start[word.size] == '_'))
        word.size++;
    return word;
}

static const char *register_set_of(const Isa *isa, Span field) {
    Span word = leading_word(field);
    return isa_register_set(isa, word.start, word.size);
}

/* One decoder may give a register by its number alone. */
static bool register_number(const Isa *isa, Span field, uint64_t *number) {
    Span word = leading_word(field);
    while (word.size && g_ascii_isalpha(*word.start))
        word = (Span){word.start + 1, word.size - 1};
    return register_set_of(isa, field) && field_number(word, number);
}

static const char *place_of(const Comparison *comparison) {
    if (comparison->is_target)
        return "a branch target";
    return comparison->in_address ? "a number in an address" : "an immediate";
}

static bool is_power_of_two(uint64_t value) {
    return value && !(value & (value - 1));
}

static bool is_multiple(int64_t larger, int64_t smaller) {
    return smaller && larger != INT64_MIN && larger % smaller == 0 &&
           is_power_of_two((uint64_t)(larger / smaller));
}

static void compare_numbers(Comparison *comparison, int64_t seen, int64_t right) {
    uint64_t gap =
        seen > right ? (uint64_t)seen - (uint64_t)right : (uint64_t)right - (uint64_t)seen;
    bool signs_differ = (seen < 0) != (right < 0);
    if (seen == right)
        return;
    /* Read without its sign, a negative number has its top bit set. */
    bool is_wrapped = is_power_of_two(gap) && (uint64_t)MAX(seen, right) >= gap / 2;
    if (signs_differ && (is_wrapped || (uint64_t)seen + (uint64_t)right == 0))
        NOTE(comparison, SYMPTOM_SIGN, "shows %s as %s", place_of(comparison),
             seen < 0 ? "negative when it is not" : "positive when it is negative");
    else if (is_multiple(seen, right) || is_multiple(right, seen))
        NOTE(comparison, SYMPTOM_SCALE, "scales %s too far %s", place_of(comparison),
             is_multiple(seen, right) ? "up" : "down");
    else
        NOTE(comparison, SYMPTOM_VALUE, "shows a wrong value for %s", place_of(comparison));
}

static void note_wrong_register(Comparison *comparison, Span right) {
    bool is_gravest = !comparison->gravest->kind || SYMPTOM_REGISTER < comparison->gravest->kind;
    NOTE(comparison, SYMPTOM_REGISTER, "shows the wrong register");
    Span word = leading_word(right);
    size_t letters = strcspn(word.start, G_CSET_DIGITS);
    if (letters < word.size)
        word = (Span){word.start + letters, strspn(word.start + letters, G_CSET_DIGITS)};
    if (is_gravest)
        snprintf(comparison->gravest->right_name, NAME_CAPACITY, "%.*s", (int)word.size,
                 word.start);
}

/* Such as v32 for v0. */
static bool is_past_its_set(const Isa *isa, Span seen, Span right) {
    Span words[] = {leading_word(seen), leading_word(right)};
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        while (words[i].size && g_ascii_isdigit(words[i].start[words[i].size - 1]))
            words[i].size--;
    return !register_set_of(isa, seen) && span_equal(words[0], words[1]);
}

static Class kind_of(const Isa *isa, Span field) {
    Span word = leading_word(field);
    return class_of(isa, word.size ? word : field);
}

static void note_wrong_kind(Comparison *comparison, Span seen, Span right) {
    Class seen_class = kind_of(comparison->isa, seen);
    Class right_class = kind_of(comparison->isa, right);
    const char *place = comparison->in_address ? " in an address" : "";
    if (g_str_equal(seen_class.text, right_class.text))
        NOTE(comparison, SYMPTOM_OPERAND_KIND, "shows the wrong qualifier on a `%s`%s",
             right_class.text, place);
    else
        NOTE(comparison, SYMPTOM_OPERAND_KIND, "shows `%s` for `%s`%s", seen_class.text,
             right_class.text, place);
}

static void compare_fields(Comparison *comparison, Span seen, Span right) {
    const Isa *isa = comparison->isa;
    uint64_t values[2];
    bool is_number[] = {field_number(without_sigil(seen), &values[0]),
                        field_number(without_sigil(right), &values[1])};
    if (span_equal(seen, right))
        return;
    if (is_number[0] && is_number[1]) {
        compare_numbers(comparison, (int64_t)values[0], (int64_t)values[1]);
    } else if ((is_number[0] && g_ascii_isdigit(*seen.start) &&
                register_number(isa, right, &values[1])) ||
               (is_number[1] && g_ascii_isdigit(*right.start) &&
                register_number(isa, seen, &values[0]))) {
        if (values[0] != values[1])
            note_wrong_register(comparison, right);
    } else if (!register_set_of(isa, seen) && !register_set_of(isa, right)) {
        NOTE(comparison, SYMPTOM_NAME, "shows the wrong name for an operand");
    } else if (g_str_equal(class_of(isa, seen).text, class_of(isa, right).text) ||
               is_past_its_set(isa, seen, right)) {
        note_wrong_register(comparison, right);
    } else {
        note_wrong_kind(comparison, seen, right);
    }
}

/* Such as 1to16, which a format takes for a number. */
static Class shape_of(Span field) {
    Class shape = {""};
    size_t size = 0;
    for (size_t i = 0; i < field.size && size + 1 < sizeof shape.text; i++) {
        if (!g_ascii_isdigit(field.start[i]))
            shape.text[size++] = field.start[i];
        else if (i == 0 || !g_ascii_isdigit(field.start[i - 1]))
            shape.text[size++] = 'N';
    }
    return shape;
}

/* Names the first field of the longer list that the shorter lacks. */
static Class surplus_field(const Isa *isa, const Fields *longer, const Fields *shorter) {
    size_t i = 0;
    while (i < shorter->count &&
           g_str_equal(class_of(isa, longer->at[i]).text, class_of(isa, shorter->at[i]).text))
        i++;
    Span field = longer->at[i];
    if (*field.start == '*')
        field = (Span){field.start + 1, field.size - 1};
    uint64_t ignored = 0;
    bool only_starts_as_number = g_ascii_isdigit(*field.start) && !field_number(field, &ignored);
    return only_starts_as_number ? shape_of(field) : class_of(isa, field);
}

/* A bracket after a name holds an index, as of a vector's element, and no address. */
static bool is_address(Span operand) {
    size_t bracket = 0;
    while (bracket < operand.size && !strchr("([", operand.start[bracket]))
        bracket++;
    size_t before = bracket;
    while (before && g_ascii_isdigit(operand.start[before - 1]))
        before--;
    return bracket < operand.size && (!before || strchr("-:* ", operand.start[before - 1]));
}

static bool ends_in_mark(Span operand) {
    return operand.size && strchr("!^", operand.start[operand.size - 1]);
}

static void compare_operands(Comparison *comparison, Span seen, Span right) {
    const Isa *isa = comparison->isa;
    comparison->operand = XXH3_64bits(seen.start, seen.size);
    comparison->in_address = is_address(right) || is_address(seen);
    comparison->is_target = right.size && right.start[0] == '.';
    Fields fields[2];
    fields_split(seen, &fields[0]);
    fields_split(right, &fields[1]);
    if (ends_in_mark(right) && !ends_in_mark(seen))
        NOTE(comparison, SYMPTOM_PART_MISSING, "drops the `%c` after an operand",
             right.start[right.size - 1]);
    else if (ends_in_mark(seen) && !ends_in_mark(right))
        NOTE(comparison, SYMPTOM_PART_EXTRA, "adds a `%c` after an operand",
             seen.start[seen.size - 1]);
    const char *whole = comparison->in_address ? "an address" : "an operand";
    if (fields[0].count < fields[1].count)
        NOTE(comparison, SYMPTOM_PART_MISSING, "drops the `%s` part of %s",
             surplus_field(isa, &fields[1], &fields[0]).text, whole);
    else if (fields[0].count > fields[1].count)
        NOTE(comparison, SYMPTOM_PART_EXTRA, "adds a `%s` part to %s",
             surplus_field(isa, &fields[0], &fields[1]).text, whole);
    for (size_t i = 0; fields[0].count == fields[1].count && i < fields[0].count; i++)
        compare_fields(comparison, fields[0].at[i], fields[1].at[i]);
}

/* Whether a number is shown with a sign is often only a decoder's habit. */
static bool operands_match(const Isa *isa, Span seen, Span right) {
    Symptom gravest = {0};
    compare_operands(&(Comparison){.isa = isa, .gravest = &gravest}, seen, right);
    return is_address(seen) == is_address(right) &&
           (gravest.kind == SYMPTOM_NONE || gravest.kind == SYMPTOM_SIGN);
}

static bool is_reordering(const Isa *isa, const Instruction *seen, const Instruction *right) {
    unsigned used = 0;
    bool moved = false;
    for (size_t i = 0; i < seen->count; i++) {
        size_t j =
            !(used >> i & 1) && operands_match(isa, seen->operands[i], right->operands[i]) ? i : 0;
        while (j < right->count &&
               ((used >> j & 1) || !operands_match(isa, seen->operands[i], right->operands[j])))
            j++;
        if (j == right->count)
            return false;
        used |= 1U << j;
        moved |= i != j;
    }
    return moved;
}

/* The operand that only the longer instruction has: without it, the most others match. */
static Span surplus_operand(const Isa *isa, const Instruction *longer, const Instruction *shorter) {
    size_t best = 0;
    size_t most = 0;
    for (size_t skipped = 0; skipped <= shorter->count; skipped++) {
        size_t matches = 0;
        for (size_t i = 0; i < shorter->count; i++)
            matches +=
                operands_match(isa, shorter->operands[i], longer->operands[i + (i >= skipped)]);
        best = matches >= most ? skipped : best;
        most = MAX(most, matches);
    }
    return longer->operands[best];
}

static const char *operand_name(const Isa *isa, Span operand) {
    uint64_t ignored = 0;
    if (operand.size && operand.start[0] == '.')
        return "a branch target";
    if (field_number(without_sigil(operand), &ignored))
        return "an immediate";
    return register_set_of(isa, operand) ? "a register" : "an operand";
}

static bool is_word_in_braces(const Isa *isa, Span operand) {
    return operand.size > 2 && operand.start[0] == '{' && g_ascii_isalpha(operand.start[1]) &&
           !register_set_of(isa, (Span){operand.start + 1, operand.size - 1});
}

/* A word in braces decorates many instructions, and is the same in each. */
static void note_missing_operand(Comparison *comparison, Span operand) {
    if (is_word_in_braces(comparison->isa, operand))
        NOTE(comparison, SYMPTOM_DECORATION_MISSING, "drops `%.*s`", (int)operand.size,
             operand.start);
    else
        NOTE(comparison, SYMPTOM_OPERAND_MISSING, "drops %s",
             operand_name(comparison->isa, operand));
}

/* Whether the longer word is the shorter with one more letter at this place. Words that part at
 * the second letter are mostly different names, such as an instruction and its alias. */
static bool has_extra_letter(Span longer, Span shorter, size_t place) {
    return longer.size == shorter.size + 1 && shorter.size >= 2 && place != 1 &&
           memcmp(longer.start + place + 1, shorter.start + place, shorter.size - place) == 0;
}

static void compare_mnemonics(Comparison *comparison, Span seen, Span right) {
    size_t common = 0;
    while (common < MIN(seen.size, right.size) && seen.start[common] == right.start[common])
        common++;
    size_t seen_rest = seen.size - common;
    size_t right_rest = right.size - common;
    if (!seen_rest && !right_rest)
        return;
    if (has_extra_letter(right, seen, common))
        NOTE(comparison, SYMPTOM_LETTER, "drops the mnemonic's `%c`", right.start[common]);
    else if (has_extra_letter(seen, right, common))
        NOTE(comparison, SYMPTOM_LETTER, "adds `%c` to the mnemonic", seen.start[common]);
    else if (common < 2 || seen_rest + right_rest > 2)
        NOTE(comparison, SYMPTOM_MNEMONIC, "shows another instruction");
    else if (seen_rest && right_rest)
        NOTE(comparison, SYMPTOM_SUFFIX, "ends the mnemonic in `%c` for `%c`", seen.start[common],
             right.start[common]);
    else
        NOTE(comparison, SYMPTOM_SUFFIX, "%s",
             seen_rest ? "adds a suffix to the mnemonic" : "drops the mnemonic's suffix");
}

unsigned symptom_between(const Isa *isa, const char *seen_text, const char *right_text,
                         Symptom *symptom) {
    Instruction seen;
    Instruction right;
    parse(isa, seen_text, &seen);
    parse(isa, right_text, &right);
    *symptom = (Symptom){0};
    Comparison comparison = {.isa = isa, .gravest = symptom};
    compare_mnemonics(&comparison, seen.mnemonic, right.mnemonic);
    if (!span_equal(seen.prefixes, right.prefixes))
        NOTE(&comparison, SYMPTOM_PREFIX, "%s a prefix",
             seen.prefixes.size < right.prefixes.size ? "drops" : "shows wrongly");
    if (seen.count < right.count)
        note_missing_operand(&comparison, surplus_operand(isa, &right, &seen));
    else if (seen.count > right.count)
        NOTE(&comparison, SYMPTOM_OPERAND_EXTRA, "shows %s too many",
             operand_name(isa, surplus_operand(isa, &seen, &right)));
    else if (is_reordering(isa, &seen, &right))
        NOTE(&comparison, SYMPTOM_OPERANDS_SWAPPED, "swaps operands");
    else
        for (size_t i = 0; i < seen.count; i++)
            compare_operands(&comparison, seen.operands[i], right.operands[i]);
    if (!comparison.differences)
        NOTE(&comparison, SYMPTOM_SPELLING, "spells an operand in a way that means something else");
    symptom->kinds = comparison.kinds;
    /* Another instruction or count of operands leaves the rest uncompared, so it counts for more.
     * So does any other mnemonic, as it may be an alias with another order of operands. */
    return comparison.differences + (symptom->kind <= SYMPTOM_OPERAND_EXTRA ? 4 : 0) +
           !span_equal(seen.mnemonic, right.mnemonic);
}

bool symptom_operand_recurs(const Isa *isa, const Symptom *symptom, const char *text) {
    Instruction instruction;
    parse(isa, text, &instruction);
    for (const Span *operand = instruction.operands;
         operand < instruction.operands + instruction.count; operand++)
        if (XXH3_64bits(operand->start, operand->size) == symptom->operand)
            return true;
    return false;
}
