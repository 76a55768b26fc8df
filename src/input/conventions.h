/* How an architecture appears in ELF files and in listings: its section of isa/common/elf.ini. */
#pragma once

#include "isa/isa.h"

/* The whole file. Its sections are [elf ARCH]. */
IniFile *conventions_load(GError **error);

/* Whether a key's words include this number. `section` may be NULL. */
bool conventions_list(const IniSection *section, const char *key, unsigned number);

/* Bit n: listings print n bytes of an instruction as one number. */
uint64_t conventions_word_sizes(const IniFile *conventions, const Isa *isa);
