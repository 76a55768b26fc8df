/* Judging: many inputs in; for each, its evidence and a ruling on every decoder. An input's result
 * does not depend on the others in its batch. */
#pragma once

#include "evidence/judge.h"

/* `inputs` holds Input. */
JudgedBatch *judge_inputs(Judge *judge, const GArray *inputs);
