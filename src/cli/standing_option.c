#include "cli/standing_option.h"

#include "cli/baseline_options.h"
#include "gate/standings.h"
#include "report/standing.h"

static const char *baseline;

const Option standing_options[] = {
    {"baseline", "FILE",
     "mark its causes as known, and put the new ones first (default: the run's own)",
     .text = &baseline},
    {0},
};

json_t *standings_from_options(Store *store) {
    if (!baseline)
        return standings_of_run(store);
    const json_t *summary = store_summary(store);
    g_autoptr(Known) known =
        baseline_for_mode(baseline, json_text(summary, "arch"), json_text(summary, "syntax"));
    return standings_from_store(known, store);
}
