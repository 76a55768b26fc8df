/* Learning what holds for every text of a decoder. */
#pragma once

#include "learn/samples.h"
#include "text/own_dialect.h"

bool learn_has_no_comments(const Samples *samples);

/* From the samples' own texts. */
OperandOrder learn_order(const Samples *samples, const Habits *habits);

/* From their texts today, once those have numbers in decimal. */
Origin learn_origin_of_targets(const Samples *samples);
