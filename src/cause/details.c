#include "cause/details.h"

CauseKey key_of_fault(const DetailFault *fault, const char *extension) {
    CauseKey key = {VERDICT_WRONG_DETAILS, symptom_new(SYMPTOM_DETAIL, fault->role)};
    Aspect aspect = fault->aspect;
    Should should = fault->should;
    if (fault->pattern == PATTERN_REVERSED && should == SHOULD_BE_ABSENT) {
        aspect = aspect_opposite(aspect);
        should = SHOULD_BE_PRESENT;
    } else if (fault->pattern == PATTERN_NO_REGISTERS) {
        key.symptom = symptom_new(SYMPTOM_DETAIL, "");
        aspect = ASPECT_READS;
    }
    key.symptom.role = (uint8_t)aspect;
    key.symptom.direction = (uint8_t)should;
    key.symptom.ground = (uint8_t)fault->pattern;
    /* Code that all extensions share gives these. */
    if (extension && fault->pattern < PATTERN_OUT_OF_RANGE && aspect != ASPECT_TARGET)
        g_strlcpy(key.trigger.name, extension, sizeof key.trigger.name);
    return key;
}
