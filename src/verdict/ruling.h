/* A ruling is a verdict with its ground: which rule decided, and on whose word. */
#pragma once

#include "verdict/evidence.h"
#include "verdict/verdict.h"

/* Each ground, its verdict, and its reason. In a reason, {who} lists the ruling's references,
 * and the other names are filled in from the evidence that the ruling cites. */
#define GROUNDS(X)                                                                                 \
    X(UNDECIDED, DISPUTED, "no rule decides this")                                                 \
    X(CRASHED, CRASH, "{answer}")                                                                  \
    X(NOT_ASKED, CORRECT, "it cannot be told an address or a context, so it was not asked")        \
    X(HUNG, HANG, "{answer}")                                                                      \
    X(ROUND_TRIP, CORRECT, "it reassembles to the same bytes")                                     \
    X(EQUIVALENT, CORRECT,                                                                         \
      "it reassembles to {reassembled}, another encoding of the same instruction")                 \
    X(UNCONTRADICTED, CORRECT, "no assembler here can check it, and no decoder contradicts it")    \
    X(NOBODY_READS, CORRECT, "no decoder sees an instruction here")                                \
    X(RIGHT_REJECTION, CORRECT, "the encoding is invalid")                                         \
    X(TEXT_REFUSED, WRONG_TEXT, "{refusal}; the text of {who} reassembles to this instruction")    \
    X(TEXT_REFUSED_ALONE, WRONG_TEXT, "no assembler takes the text, and {refusal}")                \
    X(TEXT_OF_OTHER_BYTES, WRONG_TEXT,                                                             \
      "it reassembles to {reassembled}, which is another instruction to {who}")                    \
    X(WRONG_BY_RULE, WRONG_TEXT, "{rule}")                                                         \
    X(LENGTH_DIFFERS, WRONG_LENGTH, "the instruction has {length} bytes, as decoded by {who}")     \
    X(LENGTH_ON_CPU, WRONG_LENGTH, "this processor runs it as {cpu_length} bytes")                 \
    X(STOPS_AT_PREFIX, WRONG_LENGTH,                                                               \
      "it stops after a prefix; the instruction has {length} bytes, as decoded by {who}")          \
    X(TRUNCATED, ACCEPTS_INVALID, "the input ends before the instruction does")                    \
    X(IMPOSSIBLE_LENGTH, ACCEPTS_INVALID, "no instruction has {length} bytes")                     \
    X(FORBIDDEN, ACCEPTS_INVALID, "{refusal}{rejected_by}")                                        \
    X(NOBODY_ASSEMBLES, ACCEPTS_INVALID, "no assembler takes it: {refusal}{rejected_by}")          \
    X(ACCEPTS_ALONE, ACCEPTS_INVALID,                                                              \
      "no assembler produces this encoding; {who} accept {reassembled}, which the text "           \
      "reassembles "                                                                               \
      "to, but not this")                                                                          \
    X(REFUSED_BY_CPU, ACCEPTS_INVALID, "{runner} refuses it, and runs another form of it")         \
    X(REJECTS_ASSEMBLED, REJECTS_VALID,                                                            \
      "{who} read '{text}', which reassembles to {bytes_or_equal}; this decoder accepts the form " \
      "{neighbour}")                                                                               \
    X(REJECTS_ALONE, REJECTS_VALID,                                                                \
      "it stands alone against {who}, and accepts {reassembled}, which their '{text}' "            \
      "reassembles to")                                                                            \
    X(VALID_BY_RULE, REJECTS_VALID,                                                                \
      "{rule}; {who} read '{text}', and this decoder accepts the form {neighbour}")                \
    X(NEEDLESS_SOFT_FAILURE, REJECTS_VALID,                                                        \
      "it calls this unpredictable, but both assemblers produce it without a warning")             \
    X(RUNS_ON_CPU, REJECTS_VALID,                                                                  \
      "{runner} runs it, and this decoder accepts the form {neighbour}")                           \
    X(LACKS_INSTRUCTION, UNSUPPORTED, "it rejects '{text}' and all its neighbours")                \
    X(LACKS_EXTENSION, UNSUPPORTED,                                                                \
      "'{text}' needs {extension}, and it decodes no form that does")                              \
    X(OTHER_VARIANT, UNSUPPORTED, "{rule}")                                                        \
    X(AMBIGUOUS, DISPUTED, "{rule}")                                                               \
    X(UNPREDICTABLE, DISPUTED, "the ISA leaves this open: {refusal}")                              \
    X(SOFT_FAILURE, DISPUTED, "{who} shows '{text}', and says that its result is unpredictable")   \
    X(LENGTHS_UNDECIDED, DISPUTED,                                                                 \
      "the decoders' lengths differ, and reassembly supports none alone")                          \
    X(TEXTS_UNDECIDED, DISPUTED,                                                                   \
      "its text differs from that of {who}, and reassembly supports neither alone")                \
    X(UNASSEMBLED, DISPUTED,                                                                       \
      "{refusal}, and nothing shows whether the text or the assembler is at fault")                \
    X(NOT_CANONICAL, DISPUTED,                                                                     \
      "no assembler produces this encoding of '{text}', and it is rejected by {who}")              \
    X(ONE_FAMILY, DISPUTED,                                                                        \
      "only one family of tools accepts '{text}', and it is rejected by {who}")                    \
    X(STRICT_REJECTION, DISPUTED,                                                                  \
      "'{text}' is rejected by {who}, which checks more than the assemblers do")                   \
    X(READERS_UNDECIDED, DISPUTED, "the decoders that accept it do not show that it is valid")

typedef enum {
#define X(name, verdict, reason) GROUND_##name,
    GROUNDS(X)
#undef X
} Ground;

typedef struct {
    Ground ground;
    DecoderSet references; /* the decoders on whose word it rests */
    size_t cited;          /* the decoder whose evidence the reason quotes */
} Ruling;

Verdict ruling_verdict(const Ruling *ruling);

/* Those of some decoders that have a verdict. There is one ruling for each decoder. */
DecoderSet rulings_with(const Ruling *rulings, DecoderSet decoders, Verdict verdict);

/* Appends the reason for the ruling on `decoder`. */
void ruling_explain(const Ruling *ruling, size_t decoder, const Evidence *evidence,
                    const Roster *roster, GString *reason);
