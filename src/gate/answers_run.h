#pragma once

#include "gate/answers.h"

/* Chooses the answers to store from a run, and adds edge values and rejected neighbours. `setup`
 * is the run's own. Dies if a decoder under test no longer answers as it did. */
AnswerFile *answers_from_run(const Setup *setup, Store *store);
