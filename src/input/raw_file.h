/* A file that is nothing but machine code, such as shellcode or firmware. */
#pragma once

#include "input/boundaries.h"

/* Adds each distinct instruction, with its offset as its address. "-" is standard input. */
bool raw_file_read(const char *path, const Isa *isa, WorkerSet *workers, Corpus *corpus,
                   GError **error);
