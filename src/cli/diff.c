#include "base/error.h"
#include "cli/options.h"
#include "cli/recorded_setup.h"
#include "gate/compare.h"
#include "gate/known_run.h"
#include "gate/pairing.h"
#include "gate/replay.h"
#include "report/comparison.h"
#include "run/resume.h"
#include "store/verdicts.h"

enum { EXAMPLES_A_CAUSE = 48 };

static struct {
    GPtrArray *pairs;
    bool json;
} given;

static const Option options[] = {
    {"pair", "OLD=NEW",
     "compare these two decoders (default: by name, else by adapter); repeatable",
     .list = &given.pairs},
    {"json", NULL, "print one JSON object", .flag = &given.json},
    {0},
};

static void require_alike(const json_t *old, const json_t *new, char **folders) {
    static const char *const keys[] = {"arch", "syntax"};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
        if (!g_str_equal(json_text(old, keys[i]), json_text(new, keys[i])))
            die("%s was run with --%s %s, and %s with %s. Compare runs that agree in that.",
                folders[0], keys[i], json_text(old, keys[i]), folders[1], json_text(new, keys[i]));
    if (g_str_equal(json_text(new, "ending"), "unfinished"))
        die("the run in %s is still going, or was killed. Wait for it, or run it again.",
            folders[1]);
}

/* Ids from the replay can be set against the new run's only if its own witnesses still get theirs.
 * Another release may give other ids, so there the answers must be the same. Returns today's id for
 * each that has changed. */
static json_t *require_same_setup(const Setup *setup, Store *store, const char *folder) {
    g_autoptr(Known) own = known_from_run(store, 1);
    bool is_other_release = own->is_format_1 || made_by_another_teasel(store_summary(store));
    json_t *new_ids = json_object();
    g_autofree int *partners = pair_decoders(own, &setup->roster, setup->under_test, NULL);
    g_autoptr(GArray) replays = replay_examples(setup, own, partners);
    for (size_t i = 0; i < replays->len; i++) {
        const Replay *replay = &g_array_index(replays, Replay, i);
        const KnownCause *cause = known_cause_at(own, replay->cause);
        if (g_str_equal(cause->id, replay->diagnosis.id.text))
            continue;
        if (!is_other_release || !replay->has_old_answer)
            die("the decoders or assemblers have changed since %s was run: %s no longer shows its "
                "cause %s. Make that run again; only the old run may be out of date.",
                folder, input_text(&replay->example.input).text, cause->id);
        if (*replay->diagnosis.id.text)
            json_object_set_new(new_ids, cause->id, json_string(replay->diagnosis.id.text));
    }
    return new_ids;
}

static DecoderSet paired_decoders(const Setup *setup, const Known *known, const int *partners) {
    DecoderSet paired = 0;
    for (size_t d = 0; d < known->decoders->len; d++) {
        if (partners[d] == UNPAIRED)
            note("the old run's %s has no partner, and is left out.",
                 known_decoder_at(known, d)->name);
        else
            paired |= only_decoder((size_t)partners[d]);
    }
    FOR_EACH_DECODER (d, setup->under_test & ~paired) {
        note("the new run's %s has no partner, and is left out.", setup->roster.at[d].name);
    }
    if (!paired)
        die("the runs have no decoder under test in common. Name two with --pair OLD=NEW.");
    return paired;
}

static int diff(int argc, char **argv) {
    char **folders =
        options_parse(&diff_command, (const Option *[]){options, NULL}, argc, argv, 2, 2);
    g_autoptr(Store) old = store_open(folders[0]);
    g_autoptr(Store) new = store_open(folders[1]);
    require_alike(store_summary(old), store_summary(new), folders);
    g_autoptr(Known) known = known_from_run(old, EXAMPLES_A_CAUSE);
    g_auto(Setup) setup = {0};
    recorded_setup_restore(&diff_command, json_object_get(store_summary(new), "setup"), &setup);
    g_autofree int *partners = pair_decoders(known, &setup.roster, setup.under_test, given.pairs);
    DecoderSet compared = paired_decoders(&setup, known, partners);
    g_autoptr(json_t) new_ids = require_same_setup(&setup, new, folders[1]);
    g_autoptr(json_t) comparison = compare_causes(
        &(Comparison){&setup, known, partners, new, compared, .previous = -1, .new_ids = new_ids});
    json_object_del(comparison, "carried");
    json_object_del(comparison, "standings");
    if (given.json)
        json_print_line(comparison, stdout);
    else
        comparison_print(comparison, true);
    return count_blaming(json_object_get(comparison, "new")) ? EXIT_BLAMED : 0;
}

const Command diff_command = {
    .name = "diff",
    .usage = "OLD_DIR NEW_DIR [--pair OLD=NEW] [--json]",
    .about = "List the causes that are new, fixed and unchanged between two runs. It starts the "
             "new run's decoders, its --external commands too, and replays the old run's causes "
             "on them. The exit status is 1 if a new cause blames a decoder.",
    .examples = "  teasel diff last-release today\n"
                "  teasel diff last-release today --pair capstone=mine --json\n",
    .run = diff,
};
