/* The result of compare_causes(), for people. */
#pragma once

#include "store/store.h"

/* Without `with_unchanged`, the unchanged causes are only counted. */
void comparison_print(const json_t *comparison, bool with_unchanged);

/* Which decoder was compared with which. */
void pairs_print(const json_t *pairs);
