/* How an architecture appears in ELF files and in listings: its section of isa/common/elf.ini. */
#pragma once

#include "isa/isa.h"

/* The whole file. Its sections are [elf ARCH]. */
IniFile *conventions_load(GError **error);

/* Whether a key's words include this number. `section` may be NULL. */
bool conventions_list(const IniSection *section, const char *key, unsigned number);

/* Bit n: listings print n bytes of an instruction as one number. */
uint64_t conventions_word_sizes(const IniFile *conventions, const Isa *isa);

/* The size of its assembler's .word; 0 if that is not known. */
unsigned conventions_word_directive(const IniFile *conventions, const Isa *isa);

/* Whether mapping symbols mark the data among its code. */
bool conventions_mark_data(const IniFile *conventions, const Isa *isa);

/* Whether one file can hold both its code and another instruction set's. */
bool conventions_share_files(const IniFile *conventions, const Isa *isa);

/* "--arch A or --arch B", for the other architectures whose sections pass the test. */
typedef bool ConventionTest(const IniSection *section, const void *context);
GString *conventions_others(const IniFile *conventions, const Isa *isa, ConventionTest *passes,
                            const void *context);

/* Fails if the file format in a listing's heading is another architecture's. */
bool conventions_check_format(const IniFile *conventions, const Isa *isa, const char *format,
                              GError **error);
