/* The other decoders' word on one item. Builds of one library have one voice, and do not count
 * against each other. */
#pragma once

#include "details/fault.h"

typedef struct {
    DecoderSet claiming; /* they list it, and promise to list nothing in excess */
    DecoderSet allowing; /* they list it, with or without that promise */
    DecoderSet denying;  /* they do not list it, and promise to omit nothing */
} Votes;

Votes votes_on(const Review *review, Aspect aspect, UnitSet items);

/* The decoders of other libraries that provide the aspect. */
DecoderSet other_providers(const Review *review, Aspect aspect);

size_t count_voices(const Review *review, DecoderSet decoders);
size_t count_families(const Review *review, DecoderSet decoders);

/* Appends "llvm lists it" or "llvm and zydis list it", for the verb "list" and the rest "it". */
void append_voices(GString *reason, const Review *review, DecoderSet decoders, const char *verb,
                   const char *rest);
