#include "report/details_title.h"

#include "details/fault.h"

static char *word_access(Aspect aspect, Should should, FaultPattern pattern, const char *role) {
    bool is_read = aspect == ASPECT_READS || aspect == ASPECT_MEMORY_READ;
    const char *access = is_read ? "read" : "write";
    if (pattern == PATTERN_REVERSED)
        return g_strdup_printf("marks a %s of %s as a %s", access, role,
                               is_read ? "write" : "read");
    return g_strdup_printf(should == SHOULD_BE_PRESENT ? "omits a %s of %s"
                                                       : "claims a %s of %s that does not happen",
                           access, role);
}

static char *word_fault(const Symptom *symptom) {
    static const char *const of_operands[] = {"leaves %s out of its operands",
                                              "has %s in its operands that its text has not",
                                              "has %s in its operands that differs from its text"};
    const char *role = symptom->what;
    if (symptom->ground == PATTERN_NO_REGISTERS)
        return g_strdup("gives no registers");
    if (symptom->ground == PATTERN_OUT_OF_RANGE)
        return g_strdup_printf("gives a value out of range as `%s`", role);
    if (symptom->ground == PATTERN_FAILURE)
        return g_strconcat(role, " when it is asked for details", NULL);
    switch (symptom->role) {
    case ASPECT_MEMORY_SIZE:
        return g_strconcat("gives an access a size that is ", role, NULL);
    case ASPECT_FLOW:
        return g_strdup_printf(symptom->direction == SHOULD_BE_PRESENT
                                   ? "does not mark a %s as one"
                                   : "marks as a %s what is none",
                               role);
    case ASPECT_TARGET:
        return g_strdup("gives a wrong target");
    case ASPECT_OPERANDS:
        return g_strdup_printf(of_operands[symptom->direction], role);
    default:
        return word_access(symptom->role, symptom->direction, symptom->ground, role);
    }
}

char *word_details(const CauseKey *key) {
    g_autofree char *fault = word_fault(&key->symptom);
    return *key->trigger.name ? g_strdup_printf("%s, for %s instructions", fault, key->trigger.name)
                              : g_steal_pointer(&fault);
}
