/* Where an ELF file's code lies, by its sections and symbols. */
#pragma once

#include "input/boundaries.h"

#include <gelf.h>

/* Returns a Stretch for each part of an executable section that holds this architecture's code, or
 * NULL if the file is damaged. `convention` is the architecture's section of elf.ini, or NULL.
 * The code belongs to `elf`, and the symbols to `corpus`. */
GArray *elf_code_find(Elf *elf, const IniSection *convention, Corpus *corpus);
