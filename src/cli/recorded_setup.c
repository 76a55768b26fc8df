#include "cli/recorded_setup.h"

#include "base/error.h"
#include "cli/setup_options.h"
#include "store/json_members.h"

#include <unistd.h>

static const Option *const tables[] = {decoding_options, judging_options};

json_t *recorded_text(const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return json_string(valid);
}

/* NULL if the option was not given. */
static json_t *option_json(const Option *option) {
    if (option->flag)
        return *option->flag ? json_true() : NULL;
    if (option->text)
        return *option->text ? recorded_text(*option->text) : NULL;
    json_t *values = *option->list ? json_array() : NULL;
    for (size_t i = 0; values && i < (*option->list)->len; i++)
        json_array_append_new(values, recorded_text((*option->list)->pdata[i]));
    return values;
}

json_t *recorded_setup_new(void) {
    g_autofree char *folder = g_get_current_dir();
    json_t *recorded = json_pack("{so}", "folder", recorded_text(folder));
    for (size_t t = 0; t < G_N_ELEMENTS(tables); t++) {
        for (const Option *option = tables[t]; option->name; option++) {
            json_t *value = option_json(option);
            if (value)
                json_object_set_new(recorded, option->name, value);
        }
    }
    return recorded;
}

static void restore_option(const Option *option, const json_t *value) {
    if (option->flag) {
        *option->flag = json_is_true(value);
    } else if (option->text) {
        *option->text = json_string_value(value);
    } else {
        *option->list = g_ptr_array_new();
        for (size_t i = 0; i < json_array_size(value); i++)
            if (json_is_string(json_array_get(value, i)))
                g_ptr_array_add(*option->list, (char *)json_string_value(json_array_get(value, i)));
    }
}

void recorded_setup_restore(const Command *command, const json_t *recorded, Setup *setup) {
    if (chdir(json_text(recorded, "folder")) != 0 && json_object_get(recorded, "external"))
        note("the folder in which the run was made is gone, so its commands start here.");
    for (size_t t = 0; t < G_N_ELEMENTS(tables); t++)
        for (const Option *option = tables[t]; option->name; option++)
            restore_option(option, json_object_get(recorded, option->name));
    setup_for_judging(command, setup);
}
