/* What the processor's worker answers, as its "text". Where it cannot tell, it rejects the input.
 */
#pragma once

/* It decoded the instruction, and ran it or faulted on its operands. The length is real. */
#define CPU_REPLY_RUNS "runs"

/* It raised an invalid-opcode fault, which a missing extension or privilege raises too. */
#define CPU_REPLY_UNDEFINED "undefined"
