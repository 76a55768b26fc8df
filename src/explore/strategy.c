#include "explore/strategy.h"

#include "base/error.h"

static const struct {
    const char *name;
    Strategy *(*create)(const Exploration *exploration, GError **error);
    bool takes_corpus;
} strategies[] = {
    {"full", full_strategy_new, true},      {"paper", paper_strategy_new, true},
    {"random", random_strategy_new, false}, {"sweep", sweep_strategy_new, false},
    {"corpus", corpus_strategy_new, true},
};

Strategy *strategy_new(const char *name, const Exploration *exploration, GError **error) {
    g_autoptr(GString) names = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(strategies); i++) {
        bool is_named = g_str_equal(strategies[i].name, name);
        if (is_named && exploration->corpus && !strategies[i].takes_corpus) {
            fail(error, "--strategy %s has no use for --corpus. Leave one of them out.", name);
            return NULL;
        }
        if (is_named)
            return strategies[i].create(exploration, error);
        g_string_append_printf(names, "%s%s", i ? ", " : "", strategies[i].name);
    }
    fail(error, "unknown strategy '%s'. Choose one of %s.", name, names->str);
    return NULL;
}
