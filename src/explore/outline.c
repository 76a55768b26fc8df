#include "explore/outline.h"

#include "base/random.h"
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

Outline outline_of(const Isa *isa, const char *text) {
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
