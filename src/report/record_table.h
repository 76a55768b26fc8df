#pragma once

#include "report/cast.h"

/* Prints each decoder's length, text and verdict, and under it the reason. */
void record_print_table(const Cast *cast, const Record *record, const Place *place);
