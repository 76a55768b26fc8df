/* The common part of strategies whose inputs are numbered and need no feedback. */
#pragma once

#include "explore/strategy.h"

typedef struct {
    uint64_t count; /* UINT64_MAX for no end */
    Input (*input)(const Exploration *exploration, uint64_t number);
    bool judges_everything; /* or only the first input of each format */
    bool keeps_whole;       /* or cuts each input to what the decoders consumed */
    uint64_t period; /* each shard takes a stretch of every period; 0 for one period in all */
} Numbering;

Strategy *numbered_strategy_new(const Exploration *exploration, Numbering numbering);
