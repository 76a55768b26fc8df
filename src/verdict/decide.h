#pragma once

#include "verdict/ruling.h"

/* Gives each decoder its ruling. A pure function: it reads only its arguments. */
void decide(const Witnesses *witnesses, const Evidence *evidence, Ruling *rulings);
