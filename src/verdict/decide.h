#pragma once

#include "verdict/ruling.h"
#include "verdict/weigh.h"

/* Gives each decoder its ruling. A pure function: it reads only its arguments. */
void decide(const Families *families, const Evidence *evidence, Ruling *rulings);
