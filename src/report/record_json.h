#pragma once

#include "report/cast.h"

/* The input record of docs/formats.md. */
json_t *record_json(const Cast *cast, const Record *record, const Place *place);
