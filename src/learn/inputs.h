/* The inputs from which a spelling is learnt. They depend on the decoders alone. */
#pragma once

#include "evidence/judge.h"

/* Returns so many random Inputs. */
GArray *random_inputs(const Isa *isa, size_t count);

/* Returns Inputs that show each form and each word of the decoder a few times, and some that the
 * references reject. */
GArray *inputs_for_learning(Judge *judge, size_t decoder);
