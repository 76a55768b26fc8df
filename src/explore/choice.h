#pragma once

#include "explore/strategy.h"

/* The strategy of that name. `exploration` must outlive it. */
Strategy *strategy_new(const char *name, const Exploration *exploration, GError **error);
