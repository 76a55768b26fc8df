#include "external_details.h"

#include "teasel/details.h"

#include <glib.h>
#include <jansson.h>
#include <math.h>

/* Returns an empty list for a member that is absent, or is no list. */
static const json_t *provide(const json_t *reply, const char *key, unsigned list) {
    const json_t *member = json_object_get(reply, key);
    if (json_is_array(member))
        teasel_provide(list, TEASEL_EXACT);
    else if (member && !json_is_null(member))
        teasel_add_out_of_range(key, 0);
    return member;
}

static void tell_registers(const json_t *reply, const char *key, unsigned access) {
    const json_t *names = provide(reply, key, access);
    for (size_t i = 0; i < json_array_size(names); i++) {
        const char *name = json_string_value(json_array_get(names, i));
        if (name)
            teasel_add_register(name, access);
        else
            teasel_add_out_of_range(key, (int64_t)i);
    }
}

static void tell_memory(const json_t *item) {
    static const char *const accesses[] = {NULL, "r", "w", "rw"};
    const char *word = json_string_value(json_object_get(item, "access"));
    unsigned access = TEASEL_READS | TEASEL_WRITES;
    while (access && g_strcmp0(word, accesses[access]) != 0)
        access--;
    const json_t *member = json_object_get(item, "size");
    double size = json_real_value(member);
    if (member && !json_is_null(member) &&
        (!json_is_real(member) || size < 0 || size > G_MAXINT || size != floor(size))) {
        teasel_add_out_of_range("size", (int64_t)CLAMP(size, G_MININT, G_MAXINT));
        size = 0;
    }
    if (!access)
        teasel_add_out_of_range("access", 0);
    teasel_add_memory(access, (size_t)size);
}

static void tell_target(const json_t *member) {
    const char *text = json_string_value(member);
    guint64 address = 0;
    if (text && g_str_has_prefix(text, "0x") &&
        g_ascii_string_to_unsigned(text + 2, 16, 0, G_MAXUINT64, &address, NULL))
        teasel_set_target(address);
    else if (member && !json_is_null(member))
        teasel_add_out_of_range("target", 0);
}

void external_details_tell(const char *line, size_t size) {
    json_auto_t *reply = json_loadb(line, size, JSON_ALLOW_NUL | JSON_DECODE_INT_AS_REAL, NULL);
    tell_registers(reply, "reads", TEASEL_READS);
    tell_registers(reply, "writes", TEASEL_WRITES);
    const json_t *memory = provide(reply, "memory", TEASEL_MEMORY);
    for (size_t i = 0; i < json_array_size(memory); i++)
        tell_memory(json_array_get(memory, i));
    const json_t *flow = provide(reply, "flow", TEASEL_FLOW);
    for (size_t i = 0; i < json_array_size(flow); i++)
        teasel_add_flow(json_string_value(json_array_get(flow, i)));
    tell_target(json_object_get(reply, "target"));
}
