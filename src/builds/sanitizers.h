/* A library that was built with a sanitizer needs a program that was built with it too. */
#pragma once

#include <glib.h>

/* Adds a compiler flag for each sanitizer that one of the libraries or archives calls. */
void add_sanitizer_flags(const GPtrArray *libraries, GPtrArray *flags);
