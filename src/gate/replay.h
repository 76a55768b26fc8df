/* Known examples, judged again by today's decoders. */
#pragma once

#include "cause/diagnosis.h"
#include "gate/known.h"

/* What became of one example under its decoder's partner. */
typedef struct {
    size_t cause; /* among the known ones */
    size_t decoder;
    Example example; /* with today's answer */
    bool is_absent;  /* today's decoder cannot be told its address or context */
    bool is_rejected;
    bool has_old_answer;
    bool is_same_bug; /* whatever today's diagnosis is, it is that of the known cause */
    Diagnosis diagnosis;
} Replay;

/* Returns a Replay for each example of each paired decoder, in the order of the causes. */
GArray *replay_examples(const Setup *setup, const Known *known, const int *partners);
