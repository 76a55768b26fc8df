/* Which extensions texts need, learnt by assembling them with each [features] set of the
 * architecture's file. */
#pragma once

#include "oracle/assembler.h"

typedef struct Needs Needs;

Needs *needs_new(const Assemblers *assemblers);
void needs_free(Needs *needs);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Needs, needs_free)

/* The text must outlive `needs`. Without `all`, only the first extension that it needs is found. */
void needs_ask(Needs *needs, const char *text, bool all);

void needs_find(Needs *needs);

/* The name of the first extension that `text` needs and `other` does not; NULL if there is none.
 * `other` may be NULL. The name lasts as long as the program. */
const char *needs_beyond(const Needs *needs, const char *text, const char *other);
