/* The three kinds of oracle. What each is made from must outlive it. */
#pragma once

#include "decode/decoder.h"
#include "oracle/assembler.h"
#include "oracle/oracle.h"

/* Claims which bytes a text stands for, or why it stands for none. */
Oracle oracle_of_assembler(const Assembler *assembler);

/* Claims what the first ISA rule that applies says. */
Oracle oracle_of_rules(const Isa *isa);

/* Runs an input's bytes in the sandbox that `worker` starts, whatever the text. */
Oracle oracle_of_processor(const Decoder *worker);
