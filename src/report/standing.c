#include "report/standing.h"

void standings_add(json_t *standings, const char *id, bool is_intended) {
    if (*id && (is_intended || !json_object_get(standings, id)))
        json_object_set_new(standings, id, json_string(is_intended ? "intended" : "known"));
}

json_t *standings_of_run(Store *store) {
    g_autoptr(json_t) comparison = store_comparison(store);
    const json_t *unchanged = json_object_get(comparison, "unchanged");
    json_t *standings = comparison ? json_object() : NULL;
    json_object_update(standings, json_object_get(comparison, "standings"));
    for (size_t i = 0; i < json_array_size(unchanged); i++) {
        const json_t *cause = json_array_get(unchanged, i);
        standings_add(standings, json_text(cause, "new_id"), json_object_get(cause, "intended"));
    }
    return standings;
}

const char *standing_of(const json_t *standings, const char *id) {
    return json_object_get(standings, id) ? json_text(standings, id) : "new";
}

json_t *causes_by_standing(const json_t *causes, const json_t *standings) {
    json_t *sorted = json_array();
    g_autoptr(json_t) later = json_array();
    for (size_t i = 0; i < json_array_size(causes); i++) {
        json_t *cause = json_array_get(causes, i);
        const char *id = json_text(cause, "id");
        json_array_append(json_object_get(standings, id) ? later : sorted, cause);
        if (standings)
            json_object_set_new(cause, "standing", json_string(standing_of(standings, id)));
    }
    json_array_extend(sorted, later);
    return sorted;
}
