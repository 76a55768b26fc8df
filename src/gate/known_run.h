#pragma once

#include "gate/known.h"

/* A stored run's causes, each with up to `most_examples` that differ as much as can be told. */
Known *known_from_run(Store *store, size_t most_examples);
