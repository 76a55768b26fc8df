#include "explore/strategy.h"

#include "base/error.h"

static const struct {
    const char *name;
    Strategy *(*create)(const Exploration *exploration, GError **error);
} strategies[] = {
    {"full", paper_strategy_new},
    {"paper", paper_strategy_new},
    {"random", random_strategy_new},
    {"sweep", sweep_strategy_new},
};

Strategy *strategy_new(const char *name, const Exploration *exploration, GError **error) {
    g_autoptr(GString) names = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(strategies); i++) {
        if (g_str_equal(strategies[i].name, name))
            return strategies[i].create(exploration, error);
        g_string_append_printf(names, "%s%s", i ? ", " : "", strategies[i].name);
    }
    fail(error, "unknown strategy '%s'. Choose one of %s.", name, names->str);
    return NULL;
}
