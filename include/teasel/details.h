/* How an adapter tells what an instruction does, for `--details`.
 *
 * An adapter that has the flag TEASEL_GIVES_DETAILS gets requests with `wants_details`. Its
 * teasel_decode_at() then answers as usual, and also calls the functions here. It passes on what
 * its library says, and mends nothing. Teasel provides all of them. */
#ifndef TEASEL_DETAILS_H
#define TEASEL_DETAILS_H

#include "decoder.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    TEASEL_READS = 1,
    TEASEL_WRITES = 2,
    TEASEL_MEMORY = 4,
    TEASEL_FLOW = 8,
    TEASEL_OPERANDS = 16,
    TEASEL_TARGET = 32, /* teasel_set_target() implies it */
};

/* What a library promises of a list. The last two may be joined. */
enum {
    TEASEL_EXACT = 0,
    TEASEL_MAY_OMIT = 1,  /* so an omission is no fault */
    TEASEL_MAY_EXCEED = 2 /* so a claim too many is none */
};

/* Says that the lists are provided. One that is, and gets no item, means "none". */
void teasel_provide(unsigned lists, unsigned promise);

/* `access` is TEASEL_READS, TEASEL_WRITES or both. `name` is the library's own, in any case. */
void teasel_add_register(const char *name, unsigned access);

/* `size` is in bytes, or 0 if the library does not say. */
void teasel_add_memory(unsigned access, size_t size);

/* "jump", "call" or "return". */
void teasel_add_flow(const char *kind);

/* The address to which it branches. */
void teasel_set_target(uint64_t address);

/* One of the library's own groups. They are not judged, but an upstream test needs them all. */
void teasel_add_group(const char *name);

/* Starts one of the operands that the text shows. Its parts follow, in any order. */
void teasel_add_operand(void);

typedef enum {
    TEASEL_OPERAND, /* a register or a number that is no part of an address */
    TEASEL_SEGMENT,
    TEASEL_BASE,
    TEASEL_INDEX,
    TEASEL_SCALE,
    TEASEL_DISPLACEMENT,
    TEASEL_SHIFT,      /* its name, or its amount */
    TEASEL_ELEMENT,    /* the 1 of v0.b[1] */
    TEASEL_WRITE_BACK, /* 1 or 0 */
} TeaselRole;

void teasel_add_name(TeaselRole role, const char *name);
void teasel_add_number(TeaselRole role, int64_t value);

/* For a value that the library should never give, as in ("access", 127). It is a finding. */
void teasel_add_out_of_range(const char *what, int64_t value);

#ifdef __cplusplus
}
#endif

#endif
