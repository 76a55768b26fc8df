#include "verdict/verdict.h"

#include <string.h>

static const char *const names[VERDICT_COUNT] = {
    [VERDICT_CORRECT] = "correct",
    [VERDICT_WRONG_TEXT] = "wrong-text",
    [VERDICT_WRONG_LENGTH] = "wrong-length",
    [VERDICT_ACCEPTS_INVALID] = "accepts-invalid",
    [VERDICT_REJECTS_VALID] = "rejects-valid",
    [VERDICT_CRASH] = "crash",
    [VERDICT_HANG] = "hang",
    [VERDICT_UNSUPPORTED] = "unsupported",
    [VERDICT_DISPUTED] = "disputed",
    [VERDICT_WRONG_DETAILS] = "wrong-details",
};

const char *verdict_name(Verdict verdict) {
    return names[verdict];
}

Verdict verdict_named(const char *name) {
    Verdict verdict = 0;
    while (verdict < VERDICT_COUNT && strcmp(names[verdict], name) != 0)
        verdict++;
    return verdict;
}
