#include "cli/baseline_options.h"

#include "base/error.h"
#include "base/stop.h"
#include "gate/baseline.h"
#include "gate/compare.h"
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
     "decoder",
     .text = &given.baseline},
    {"previous", "NAME",
     "with --baseline: the decoder that is the earlier build; a bug that it shares is not new",
     .text = &given.previous},
    {0},
};

static void require_same_mode(const Known *known, const Isa *isa) {
    if (*known->arch && !g_str_equal(known->arch, isa->name))
        die("%s is a baseline for %s, and this run is on %s. Keep one for each architecture.",
            given.baseline, known->arch, isa->name);
    if (*known->syntax && g_strcmp0(known->syntax, isa->syntax) != 0)
        die("%s is a baseline for --syntax %s. Run with that, or keep one for each syntax.",
            given.baseline, known->syntax);
}

static void tell_of_unpaired(const Known *known, const int *partners) {
    size_t paired = 0;
    for (size_t d = 0; d < known->decoders->len; d++) {
        if (partners[d] == UNPAIRED)
            note("%s is not under test, so its lines in %s are not used.",
                 known_decoder_at(known, d)->name, given.baseline);
        else
            paired++;
    }
    if (known->decoders->len && !paired)
        die("%s is about none of the decoders under test. Check --blame, or rename the decoder in "
            "the file.",
            given.baseline);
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

Gate gate_from_options(const Setup *setup) {
    Gate gate = {.previous = find_previous(setup)};
    if (!given.baseline)
        return gate;
    g_autoptr(GError) error = NULL;
    gate.known = baseline_read(given.baseline, &error);
    die_on(error);
    require_same_mode(gate.known, setup->isa);
    gate.partners = pair_decoders(gate.known, &setup->roster, setup->under_test, NULL);
    tell_of_unpaired(gate.known, gate.partners);
    return gate;
}

void gate_clear(Gate *gate) {
    g_clear_pointer(&gate->known, known_free);
    g_clear_pointer(&gate->partners, g_free);
}

size_t gate_judge_run(const Gate *gate, const Setup *setup, const char *folder) {
    g_autoptr(Store) store = store_open(folder);
    g_autoptr(json_t) comparison = compare_causes(&(Comparison){
        setup, gate->known, gate->partners, store, setup->under_test, gate->previous});
    if (stop_was_signalled())
        die("the comparison with the baseline was interrupted. The run itself is in %s.", folder);
    store_set_comparison(store, comparison);
    store_commit(store, store_summary(store));
    comparison_print(comparison, false);
    size_t new_bugs = count_blaming(json_object_get(comparison, "new"));
    if (new_bugs || count_blaming(json_object_get(comparison, "fixed"))) {
        puts("This writes the baseline as it is now:");
        print_command("export", folder, "--format baseline");
    }
    putchar('\n');
    return new_bugs;
}
