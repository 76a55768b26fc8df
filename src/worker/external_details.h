/* The details in a reply of protocol 2. */
#pragma once

#include <stddef.h>

/* Tells them as an adapter would. A member of the wrong shape is a value out of range. */
void external_details_tell(const char *line, size_t size);
