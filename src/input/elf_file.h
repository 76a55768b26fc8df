/* The instructions of an executable, a shared library or an object file. */
#pragma once

#include "input/boundaries.h"

/* Whether it is a regular file that starts as an ELF file does. */
bool elf_file_is(const char *path);

/* Adds each distinct instruction. The worker set's decoders say where instructions end. */
bool elf_file_read(const char *path, const Isa *isa, const IniFile *conventions, WorkerSet *workers,
                   Corpus *corpus, GError **error);
