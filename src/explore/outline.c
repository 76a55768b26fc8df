#include "explore/outline.h"

#include "base/random.h"
#include "text/ascii.h"
#include "text/format.h"
#include "text/instruction.h"

/* A register counts by its set, and a name by its letters. */
static uint64_t hash_of_term(const Term *term) {
    uint64_t hash = term->role;
    const char *word = term->kind == TERM_REGISTER ? term->name->register_set : term->word.start;
    size_t size = term->kind == TERM_REGISTER ? term->name->register_set_size : term->word.size;
    for (size_t i = 0; term->kind != TERM_NUMBER && i < size; i++)
        hash = term->kind == TERM_NAME && g_ascii_isdigit(word[i]) ? hash : hash * 31 + word[i];
    return hash;
}

/* Of an address only its presence counts, and whether it has registers: 8b00 and 8b448810 are
 * alike, and a direct call is not an indirect one. */
static void add_operands(const Instruction *instruction, Outline *outline) {
    for (size_t i = 0; i < instruction->operand_count; i++) {
        const Operand *operand = &instruction->operands[i];
        bool has_registers = false;
        for (size_t t = operand->first; t < operand->first + operand->count; t++) {
            const Term *term = &instruction->terms[t];
            has_registers |= term->role == ROLE_BASE || term->role == ROLE_INDEX;
            uint64_t *hash = role_is_in_address(term->role) ? &outline->address : &outline->whole;
            *hash = hash_pair(*hash, hash_of_term(term));
        }
        outline->whole = hash_pair(outline->whole, 2U * operand->kind + has_registers);
    }
}

/* Only punctuation and registers count, since a number in an unknown notation looks like a name. */
static uint64_t hash_of_shape(const Isa *isa, uint64_t hash, const char *next, const char *end) {
    while (next < end) {
        const char *start = next++;
        while (next < end && ascii_is_word_part(*start) && ascii_is_word_part(*next))
            next++;
        const char *set = isa_register_set(isa, start, (size_t)(next - start));
        if (set || !(ascii_is_word_part(*start) || *start == '-'))
            hash = hash_pair(hash, set ? g_str_hash(set) : (unsigned char)*start);
    }
    return hash;
}

/* The decoders' notations need not parse, so the file says what such an operand looks like. */
static Outline outline_with_shared_operands(const Isa *isa, const char *text) {
    char padded[TEXT_CAPACITY + 32]; /* the matcher reads whole vectors */
    size_t size = MIN(g_strlcpy(padded, text, TEXT_CAPACITY), TEXT_CAPACITY - 1U);
    size_t done = strcspn(padded, " ,");
    uint64_t name = XXH3_64bits(padded, done);
    Outline outline = {name, name};
    Match match;
    for (; pattern_find(isa->shared_operand, padded, size, done, &match) && match.end[0] > done;
         done = match.end[0]) {
        const char *start = padded + match.start[0];
        outline.whole = hash_pair(hash_of_shape(isa, outline.whole, padded + done, start), 0);
        bool is_list = pattern_group_count(isa->shared_operand) && match.end[1] > match.start[1];
        outline.address =
            hash_of_shape(isa, outline.address + 1, start, is_list ? start : padded + match.end[0]);
    }
    outline.whole = hash_of_shape(isa, outline.whole, padded + done, padded + size);
    return outline;
}

Outline outline_of(const Isa *isa, const char *text) {
    if (isa->shared_operand)
        return outline_with_shared_operands(isa, text);
    Instruction instruction;
    instruction_parse(isa, text, &instruction);
    Span mnemonic = instruction.mnemonic;
    if (!mnemonic.size)
        return (Outline){0};
    uint64_t name = XXH3_64bits(mnemonic.start, mnemonic.size);
    if (isa->encoding.shape == SHAPE_PREFIXED_BYTES) {
        Outline outline = {name, hash_pair(name, instruction.operand_count)};
        for (size_t i = 0; i < instruction.prefixes.size; i++)
            outline.prefixes += text[i] == ' ';
        outline.prefixes += (uint64_t)instruction.is_malformed << 8;
        add_operands(&instruction, &outline);
        return outline;
    }
    /* In a word, the parts of an address or a list have fields of their own, as operands do. */
    size_t parts = 0;
    for (const Term *term = instruction.terms; term < instruction.terms + instruction.term_count;
         term++)
        parts += term->role <= ROLE_DISPLACEMENT && term->kind != TERM_NAME;
    return (Outline){format_hash(isa, mnemonic.start), hash_pair(name, parts)};
}
