/* The source that objdump -S and gdb's /s put among the instructions. It can be any text, so it is
 * passed only where the addresses prove that it hides no instruction. */
#pragma once

#include "input/listing.h"

typedef struct {
    bool has_tabs;      /* the paste has kept them, so only a tabbed line is an instruction */
    bool is_possible;   /* a symbol's heading came before */
    bool knows_address; /* of the next instruction */
    uint64_t address;
    bool was_found;
    const char *searched; /* no source starts before this */
} ListedSource;

ListedSource listed_source_in(const char *text);

/* For each line that is no source, with the number of its bytes. */
void listed_source_follow(ListedSource *source, const ListingLine *line, unsigned size);

/* Where the source ends that starts with this line, which lies at `at`. It is `at` if none does. */
const char *listed_source_end(ListedSource *source, const Notation *notation,
                              const ListingLine *line, const char *at);
