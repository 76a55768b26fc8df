/* What a decoder's own text shows of registers, addresses and targets. */
#pragma once

#include "isa/units.h"
#include "text/instruction.h"

typedef struct {
    char text[TEXT_CAPACITY]; /* plain, with no needless blank */
    Instruction instruction;
    UnitSet term_units[MAX_TERMS];
    UnitSet units;
    UnitSet in_address;
    UnitSet repeated; /* named more than once */
    bool has_address;
} Shown;

/* A register such as st(1) becomes one term. */
void shown_parse(const Isa *isa, const Units *units, const char *text, Shown *shown);

/* The first term that names the unit, or NULL. */
const Term *shown_term(const Shown *shown, size_t unit);

/* How far from the instruction a normalised text's target lies, as the 8 of `b .+8`. */
bool text_target_offset(const char *normal, int64_t *offset);
