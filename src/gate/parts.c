#include "gate/parts.h"

#include "gate/pairing.h"
#include "store/json_members.h"

#include <string.h>

enum { EXAMPLES_IN_FORMAT_1 = 12 };

/* A baseline tells only in the title how many mnemonics a cause has: "... and 41 more". */
static bool is_too_wide(const KnownCause *cause) {
    const char *rest =
        g_str_has_suffix(cause->title, " more") ? g_strrstr(cause->title, " and ") : NULL;
    return rest && g_ascii_strtoull(rest + strlen(" and "), NULL, 10) >= EXAMPLES_IN_FORMAT_1;
}

static bool is_of_prefixes(const CauseKey *key) {
    return key->trigger.kind == TRIGGER_PREFIXES || key->trigger.kind == TRIGGER_IGNORED_PREFIX ||
           key->trigger.kind == TRIGGER_MISREAD_PREFIX;
}

/* Both need prefixes, or a field that the one needs is in the other, or one thing is wrong. */
static bool are_akin(const Encoding *encoding, const Diagnosis *old, const Diagnosis *today) {
    const Symptom *one = &old->key.symptom;
    const Symptom *other = &today->key.symptom;
    if (is_of_prefixes(&old->key))
        return is_of_prefixes(&today->key);
    if (old->key.trigger.kind)
        return layout_field(encoding_layout(encoding, &today->simplest), old->key.trigger.name);
    if (one->kind == SYMPTOM_OF_GROUND || one->role != other->role)
        return false;
    return one->kind == other->kind || role_is_in_address(one->role);
}

json_t *find_parts_of_old_causes(const Setup *setup, const Known *known, const GArray *replays,
                                 json_t *causes) {
    g_autoptr(Known) met = known_new();
    const char *id = NULL;
    json_t *record = NULL;
    json_object_foreach(causes, id, record) {
        KnownCause *cause = known_add_cause(met, json_text(record, "decoder"), 0, id, "");
        g_array_append_vals(cause->examples, &(Example){json_input(record, "witness")}, 1);
    }
    g_autofree int *selves = pair_decoders(met, &setup->roster, setup->under_test, NULL);
    g_autoptr(GArray) witnesses = replay_examples(setup, met, selves);
    json_t *parts = json_object();
    for (size_t i = 0; i < witnesses->len; i++) {
        const Replay *witness = &g_array_index(witnesses, Replay, i);
        for (size_t j = 0; j < replays->len; j++) {
            const Replay *old = &g_array_index(replays, Replay, j);
            if (old->decoder == witness->decoder && old->has_old_answer &&
                old->diagnosis.key.verdict == witness->diagnosis.key.verdict &&
                is_too_wide(known_cause_at(known, old->cause)) &&
                are_akin(&setup->isa->encoding, &old->diagnosis, &witness->diagnosis))
                json_object_set(parts, known_cause_at(met, witness->cause)->id, json_true());
        }
    }
    return parts;
}
