#include "run/failures.h"

#include "explore/strategy.h"
#include "store/json_members.h"

static bool has_failure_cause(const Ledger *ledger, size_t decoder) {
    for (size_t i = 0; i < ledger->causes->len; i++) {
        const Cause *cause = ledger->causes->pdata[i];
        if (cause->decoder == decoder && verdict_is_failure(cause->best.key.verdict))
            return true;
    }
    return false;
}

GArray *unjudged_failures(const Setup *setup, const Ledger *ledger, bool is_over) {
    g_autoptr(GArray) inputs = input_array_new();
    for (size_t d = 0; d < setup->roster.count; d++) {
        Health *health = setup->roster.at[d].health;
        health_close(health);
        if (has_decoder(setup->under_test, d) &&
            (health_is_broken(health) || (!is_over && !has_failure_cause(ledger, d))))
            health_append_witnesses(health, inputs);
    }
    GArray *admissions = g_array_new(FALSE, FALSE, sizeof(Admission));
    for (size_t i = 0; i < inputs->len; i++)
        g_array_append_vals(admissions, &(Admission){*input_at(inputs, i)}, 1);
    return admissions;
}

static void add_health(json_t *summary, const char *name, bool is_broken, uint64_t crashes,
                       const char *words) {
    if (!is_broken && !crashes)
        return;
    if (!json_object_get(summary, "health"))
        json_object_set_new(summary, "health", json_object());
    json_t *all = json_object_get(summary, "health");
    const json_t *before = json_object_get(all, name);
    uint64_t sum = crashes + json_count(before, "unrepeatable_crashes");
    json_object_set_new(all, name,
                        json_pack("{sb sI ss}", "broken",
                                  is_broken || json_is_true(json_object_get(before, "broken")),
                                  "unrepeatable_crashes", (json_int_t)sum, "last_words",
                                  crashes ? words : json_text(before, "last_words")));
}

void summary_add_health(json_t *summary, json_t *other) {
    const char *name = NULL;
    json_t *part = NULL;
    json_object_foreach(other, name, part) {
        add_health(summary, name, json_is_true(json_object_get(part, "broken")),
                   json_count(part, "unrepeatable_crashes"), json_text(part, "last_words"));
    }
}

void summary_set_health(json_t *summary, const Roster *roster, const json_t *earlier) {
    json_object_del(summary, "health");
    for (const Decoder *decoder = roster->at; decoder < roster->at + roster->count; decoder++) {
        const json_t *before = json_object_get(earlier, decoder->name);
        const char *words = NULL;
        uint64_t crashes = health_unrepeatable(decoder->health, &words);
        add_health(summary, decoder->name, health_is_broken(decoder->health),
                   crashes + json_count(before, "unrepeatable_crashes"),
                   words ? words : json_text(before, "last_words"));
    }
}
