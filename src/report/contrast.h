/* What differs in a cause's witness, in a few words for its title. */
#pragma once

#include "cause/witness.h"

/* Such as "`%eax` for `%ax`", or "2 bytes for 3". NULL where the title says it all. `key` is the
 * witness's own, since a resumed cause has only its words. */
char *witness_contrast(Judge *judge, const Evidence *evidence, const Witness *witness,
                       const CauseKey *key);
