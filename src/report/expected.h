/* The text that a report asks for. A decoder is right if its text assembles once it is respelt, but
 * a maintainer assembles it as it stands: XED's `faddl` for d800 gives dc00. */
#pragma once

#include "cause/witness.h"
#include "store/store.h"

/* For each witness of a judged batch, an object with the members `expected`, `expected_from` and
 * `assembly` of docs/formats.md. */
json_t *expected_texts(const Setup *setup, const JudgedBatch *judged, const Witness *witnesses);
