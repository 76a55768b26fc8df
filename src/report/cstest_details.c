#include "report/cstest_details.h"

#include "base/words.h"
#include "store/json_members.h"

#include <stdlib.h>
#include <string.h>

static bool is_of(const json_t *fault, const char *aspect, const char *should) {
    return g_str_equal(json_text(fault, "aspect"), aspect) &&
           g_str_equal(json_text(fault, "should"), should);
}

static const json_t *find_fault(const json_t *answer, const char *aspect, const char *should) {
    const json_t *faults = json_object_get(answer, "faults");
    for (size_t i = 0; i < json_array_size(faults); i++)
        if (is_of(json_array_get(faults, i), aspect, should))
            return json_array_get(faults, i);
    return NULL;
}

/* Returns false if the list has no such name, as where the text has v0 and the list q0. */
static bool remove_name(json_t *list, const char *name) {
    for (size_t i = 0; i < json_array_size(list); i++)
        if (g_strcmp0(json_string_value(json_array_get(list, i)), name) == 0)
            return json_array_remove(list, i) == 0;
    return false;
}

/* NULL if it would be empty, since cstest takes that for no assertion. */
static json_t *mended_list(const json_t *answer, const char *key, const char *aspect) {
    const json_t *faults = json_object_get(answer, "faults");
    const json_t *given = json_object_get(json_object_get(answer, "details"), key);
    g_autoptr(json_t) list = given ? json_deep_copy(given) : json_array();
    for (size_t i = 0; i < json_array_size(faults); i++) {
        const json_t *fault = json_array_get(faults, i);
        const char *item = json_text(fault, "item");
        item = g_str_equal(item, "return") ? "ret" : item;
        /* Capstone lists the implicit registers first. */
        bool is_last = strstr(json_text(answer, "text"), item) || g_str_equal(aspect, "flow");
        if (is_of(fault, aspect, "present"))
            json_array_insert_new(list, is_last ? json_array_size(list) : 0, json_string(item));
        else if (is_of(fault, aspect, "absent") && !remove_name(list, item))
            return NULL;
    }
    return json_array_size(list) ? g_steal_pointer(&list) : NULL;
}

static bool has_access(const json_t *answer, bool is_read) {
    static const char *const aspects[] = {"memory-write", "memory-read"};
    const json_t *memory = json_object_get(json_object_get(answer, "details"), "memory");
    if (!strchr(json_text(json_array_get(memory, 0), "access"), is_read ? 'r' : 'w'))
        return find_fault(answer, aspects[is_read], "present");
    return !find_fault(answer, aspects[is_read], "absent") &&
           !json_object_get(find_fault(answer, aspects[!is_read], "present"), "reversed");
}

static void mend_memory(const json_t *answer, json_t *operand) {
    static const char *const accesses[] = {NULL, "CS_AC_READ", "CS_AC_WRITE", "CS_AC_READ_WRITE"};
    const char *access = accesses[has_access(answer, true) + 2 * has_access(answer, false)];
    const json_t *size = find_fault(answer, "memory-size", "equal");
    if (access)
        json_object_set_new(operand, "access", json_string(access));
    if (size)
        json_object_set_new(operand, "size",
                            json_integer(strtoll(json_text(size, "item"), NULL, 10)));
}

static json_t *number_of(const char *text) {
    return json_integer((json_int_t)strtoull(text, NULL, 0));
}

/* NULL for a kind of operand that the adapter does not pass on. */
static json_t *operand_of(const json_t *answer, const json_t *given, const char *prefix,
                          const json_t *target) {
    if (json_object_get(given, "register"))
        return json_pack("{so ss}", "type", json_sprintf("%s_OP_REG", prefix), "reg",
                         json_text(given, "register"));
    if (json_object_get(given, "number"))
        return json_pack(
            "{so so}", "type", json_sprintf("%s_OP_IMM", prefix), "imm",
            number_of(target ? json_text(target, "item") : json_text(given, "number")));
    if (!json_object_get(given, "base") && !json_object_get(given, "index") &&
        !json_object_get(given, "displacement"))
        return NULL;
    json_t *operand =
        json_pack("{so sO* sO* so}", "type", json_sprintf("%s_OP_MEM", prefix), "mem_base",
                  json_object_get(given, "base"), "mem_index", json_object_get(given, "index"),
                  "mem_disp", number_of(json_text(given, "displacement")));
    mend_memory(answer, operand);
    return operand;
}

/* Nothing tells where a missing operand belongs, so a list with a fault of its own is not given. */
static json_t *mended_operands(const json_t *answer, const char *arch) {
    const json_t *given = json_object_get(json_object_get(answer, "details"), "operands");
    size_t count = json_array_size(given);
    g_autofree char *prefix = g_ascii_strup(arch, -1);
    g_autoptr(json_t) operands = json_array();
    size_t addresses = 0;
    for (size_t i = 0; i < count; i++) {
        const json_t *target = i + 1 == count ? find_fault(answer, "target", "equal") : NULL;
        json_t *operand = operand_of(answer, json_array_get(given, i), prefix, target);
        addresses += json_object_get(operand, "mem_disp") != NULL;
        if (json_array_append_new(operands, operand) != 0)
            return NULL;
    }
    bool is_sound = !json_find(json_object_get(answer, "faults"), "aspect", "operands");
    return is_sound && (addresses == 1 || find_fault(answer, "target", "equal"))
               ? json_pack("{sO}", "operands", operands)
               : NULL;
}

json_t *cstest_details(const json_t *answer, const json_t *faults, const char *arch) {
    static const char *const lists[][3] = {{"reads", "reads", "regs_read"},
                                           {"writes", "writes", "regs_write"},
                                           {"flow", "groups", "groups"}};
    g_autoptr(json_t) details = json_object();
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        json_t *list = json_find(faults, "aspect", lists[i][0])
                           ? mended_list(answer, lists[i][1], lists[i][0])
                           : NULL;
        if (list)
            json_object_set_new(details, lists[i][2], list);
    }
    bool is_in_operand = false;
    for (size_t i = 0; i < json_array_size(faults); i++)
        is_in_operand |= words_include("memory-read memory-write memory-size target",
                                       json_text(json_array_get(faults, i), "aspect"));
    json_t *operands = is_in_operand ? mended_operands(answer, arch) : NULL;
    if (operands)
        json_object_set_new(details, arch, operands);
    return json_object_size(details) ? g_steal_pointer(&details) : NULL;
}
