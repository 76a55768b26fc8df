#include "store/summary.h"

bool summary_is_finished(const json_t *summary) {
    const char *ending = json_text(summary, "ending");
    /* Random inputs have no end of their own, so a time limit leaves no hole in them. */
    bool is_endless = g_str_equal(json_text(summary, "strategy"), "random");
    return g_str_equal(ending, "finished") || g_str_equal(ending, "max-inputs") ||
           (is_endless && g_str_equal(ending, "time"));
}
