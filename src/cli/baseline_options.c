#include "cli/baseline_options.h"

#include "base/error.h"
#include "base/stop.h"
#include "gate/baseline.h"
#include "gate/compare.h"
#include "gate/kept.h"
#include "gate/pairing.h"
#include "report/comparison.h"
#include "report/terminal.h"
#include "store/verdicts.h"

static struct {
    const char *baseline;
    const char *previous;
} given;

const Option baseline_options[] = {
    {"baseline", "FILE",
     "known causes, from `export --format baseline`; the exit status is 1 if another blames a "
     "decoder, or an instruction is lost",
     .text = &given.baseline},
    {"previous", "NAME",
     "with --baseline: the decoder that is the earlier build; a bug that it shares is not new",
     .text = &given.previous},
    {0},
};

Known *baseline_for_mode(const char *path, const char *arch, const char *syntax) {
    g_autoptr(GError) error = NULL;
    Known *known = baseline_read(path, &error);
    die_on(error);
    if (*known->arch && !g_str_equal(known->arch, arch))
        die("%s is a baseline for %s, and this run is on %s. Keep one for each architecture.", path,
            known->arch, arch);
    if (*known->syntax && g_strcmp0(known->syntax, syntax) != 0)
        die("%s is a baseline for --syntax %s. Run with that, or keep one for each syntax.", path,
            known->syntax);
    return known;
}

static int find_previous(const Setup *setup) {
    if (!given.previous)
        return -1;
    int previous = roster_find(&setup->roster, given.previous);
    if (!given.baseline)
        die("--previous needs --baseline. Name one, if only an empty file.");
    if (previous < 0 || has_decoder(setup->under_test, (size_t)previous) ||
        __builtin_popcount(setup->under_test) != 1)
        die("--previous names '%s', which must be a reference beside one decoder under test. Add "
            "it "
            "with --decoders or --external, and name the other with --blame.",
            given.previous);
    return previous;
}

Gate gate_from_file(const Setup *setup, const char *path) {
    Gate gate = {baseline_for_mode(path, setup->isa->name, setup->isa->syntax), .previous = -1};
    gate.partners = pair_with_file(gate.known, setup, path);
    return gate;
}

Gate gate_from_options(const Setup *setup) {
    int previous = find_previous(setup);
    Gate gate = given.baseline ? gate_from_file(setup, given.baseline) : (Gate){0};
    gate.previous = previous;
    return gate;
}

void gate_clear(Gate *gate) {
    g_clear_pointer(&gate->known, known_free);
    g_clear_pointer(&gate->partners, g_free);
    g_clear_pointer(&gate->kept, g_array_unref);
    g_clear_pointer(&gate->is_lost, g_free);
}

bool gate_replay_kept(Gate *gate, const Setup *setup) {
    if (!gate->known)
        return false;
    gate->kept = kept_today(setup, gate->known, gate->partners);
    gate->is_lost = kept_find_lost(setup, gate->kept);
    size_t lost = 0;
    for (size_t i = 0; i < gate->kept->len; i++)
        lost += gate->is_lost[i];
    if (2 * lost > gate->kept->len)
        note("%zu of the %u instructions that must decode no longer do, so the run is cut short.",
             lost, gate->kept->len);
    return 2 * lost > gate->kept->len;
}

size_t gate_judge_run(const Gate *gate, const Setup *setup, const char *folder) {
    g_autoptr(Store) store = store_open(folder);
    g_autoptr(json_t) comparison =
        compare_causes(&(Comparison){setup, gate->known, gate->partners, store, setup->under_test,
                                     gate->previous, .kept = gate->kept, .is_lost = gate->is_lost});
    if (stop_was_signalled())
        die("the comparison with the baseline was interrupted. The run itself is in %s.", folder);
    store_set_comparison(store, comparison);
    store_commit(store, store_summary(store));
    comparison_print(comparison, false);
    size_t new_bugs = count_blaming(json_object_get(comparison, "new")) +
                      json_array_size(json_object_get(comparison, "lost"));
    if (new_bugs || count_blaming(json_object_get(comparison, "fixed"))) {
        puts("This writes the baseline as it is now:");
        print_command("export", folder, "--format baseline");
    }
    putchar('\n');
    return new_bugs;
}
