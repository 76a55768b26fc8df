#pragma once

#include "store/json_members.h"

/* The result of a recheck, on a terminal. */
void changes_print(const json_t *result);
