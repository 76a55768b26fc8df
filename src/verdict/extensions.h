/* Which extensions texts need, learnt by assembling them with each [features] set of the
 * architecture's file. */
#pragma once

#include "verdict/setup.h"

typedef struct Needs Needs;

Needs *needs_find(const Setup *setup, const GPtrArray *texts);
void needs_free(Needs *needs);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Needs, needs_free)

/* The name of an extension that one text needs and the other does not; NULL if there is none.
 * The name lasts as long as the program. */
const char *needs_beyond(const Needs *needs, size_t text, size_t other);

/* The first extension that a text needs, or NULL. */
const char *needs_first(const Needs *needs, size_t text);
