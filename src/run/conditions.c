#include "run/conditions.h"

#include "store/json_members.h"

#include <stdlib.h>

/* Under names fit for a message. */
static json_t *conditions_of(const json_t *summary) {
    static const char *const keys[] = {"teasel",    "arch",       "syntax",      "strategy", "seed",
                                       "mask",      "max_inputs", "corpus_hash", "cpu",      "only",
                                       "extension", "slow",       "details",     "execution"};
    json_t *conditions = json_object();
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        json_t *value = json_object_get(summary, keys[i]);
        json_object_set(conditions, keys[i], value ? value : json_null());
    }
    json_t *names = json_array();
    json_object_set_new(conditions, "decoders", names);
    const json_t *decoders = json_object_get(summary, "decoders");
    for (size_t d = 0; d < json_array_size(decoders); d++) {
        json_t *decoder = json_array_get(decoders, d);
        json_array_append(names, json_object_get(decoder, "name"));
        const char *key = NULL;
        json_t *value = NULL;
        json_object_foreach(decoder, key, value) {
            g_autofree char *name = g_strdup_printf("%s of %s", key, json_text(decoder, "name"));
            if (!g_str_equal(key, "verdicts"))
                json_object_set(conditions, name, value);
        }
    }
    json_object_set(conditions, "assemblers", json_object_get(summary, "assemblers"));
    return conditions;
}

char *json_difference(const char *name, const json_t *one, const json_t *other) {
    const json_t *values[] = {one ? one : json_null(), other ? other : json_null()};
    if (json_equal(values[0], values[1]))
        return NULL;
    GString *difference = g_string_new(name);
    for (size_t i = 0; i < G_N_ELEMENTS(values); i++) {
        char *text = json_is_null(values[i]) ? NULL : json_dumps(values[i], JSON_ENCODE_ANY);
        g_string_append_printf(difference, "%s %s", i ? " against" : ":", text ? text : "none");
        free(text);
    }
    return g_string_free(difference, FALSE);
}

char *conditions_difference(const json_t *one, const json_t *other) {
    g_autoptr(json_t) ones = conditions_of(one);
    g_autoptr(json_t) others = conditions_of(other);
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(ones, key, value) {
        char *difference = json_difference(key, value, json_object_get(others, key));
        if (difference)
            return difference;
    }
    return NULL;
}
