#include "details/fault.h"

const char *should_name(Should should) {
    static const char *const names[] = {"present", "absent", "equal"};
    return names[should];
}

/* NULL where the reason says it. */
static char *word_claim(const DetailFault *fault) {
    bool omits = fault->should == SHOULD_BE_PRESENT;
    if (fault->aspect == ASPECT_FLOW)
        return g_strdup_printf("it %s this as a %s", omits ? "does not mark" : "marks",
                               fault->item);
    if (fault->aspect > ASPECT_MEMORY_WRITE)
        return NULL;
    bool is_read = fault->aspect == ASPECT_READS || fault->aspect == ASPECT_MEMORY_READ;
    return g_strdup_printf("it %s that %s is %s", omits ? "omits" : "claims", fault->item,
                           is_read ? "read" : "written");
}

DetailFault *fault_add(const Review *review, Aspect aspect, Should should, Span item,
                       const char *role, const char *reason) {
    DetailFault fault = {aspect, should};
    memcpy(fault.item, item.start, MIN(item.size, sizeof fault.item - 1));
    g_autofree char *claim = word_claim(&fault);
    g_autofree char *whole = claim ? g_strconcat(claim, ": ", reason, NULL) : NULL;
    fault.reason = g_string_chunk_insert(review->strings, whole ? whole : reason);
    g_strlcpy(fault.role, role, sizeof fault.role);
    g_array_append_val(review->faults, fault);
    return &g_array_index(review->faults, DetailFault, review->faults->len - 1);
}
