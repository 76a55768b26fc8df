#include "report/cause_groups.h"

#include "report/title.h"
#include "store/verdicts.h"

json_t *causes_load(Store *store) {
    json_t *causes = store_causes(store);
    for (size_t i = 0; i < json_array_size(causes); i++) {
        json_t *cause = json_array_get(causes, i);
        if (!json_object_get(cause, "class"))
            json_object_set_new(cause, "class", class_json(verdict_of(cause), false));
    }
    return causes;
}

static CauseGroup group_of(const json_t *cause) {
    if (!cause_blames(cause))
        return GROUP_BLAMELESS;
    return cause_is_lenient(cause) ? GROUP_LENIENT : GROUP_BUGS;
}

json_t *causes_of_group(const json_t *causes, CauseGroup group) {
    json_t *chosen = json_array();
    for (size_t i = 0; i < json_array_size(causes); i++)
        if (group_of(json_array_get(causes, i)) == group)
            json_array_append(chosen, json_array_get(causes, i));
    return chosen;
}

json_t *causes_with_disputes_once(const json_t *causes) {
    json_t *listed = json_array();
    g_autoptr(json_t) others_by_phrase = json_object();
    for (size_t i = 0; i < json_array_size(causes); i++) {
        json_t *cause = json_array_get(causes, i);
        if (verdict_of(cause) != VERDICT_DISPUTED) {
            json_array_append(listed, cause);
            continue;
        }
        g_autofree char *phrase = title_phrase(json_text(cause, "title"));
        json_t *others = json_object_get(others_by_phrase, phrase);
        if (others) {
            json_array_append_new(others, json_pick(cause, "decoder id"));
            continue;
        }
        json_t *first = json_copy(cause);
        json_object_set_new(first, "also", json_array());
        json_object_set(others_by_phrase, phrase, json_object_get(first, "also"));
        json_array_append_new(listed, first);
    }
    return listed;
}
