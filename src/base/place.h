/* Where an input lies in the program that it was taken from. */
#pragma once

#include "base/bytes.h"

/* A zeroed Place is unknown. */
typedef struct {
    bool is_known;
    uint64_t address;
    const char *symbol; /* or its section, where no symbol covers it; may be NULL */
    uint64_t offset;    /* from the symbol */
} Place;
