#include "explore/choice.h"

#include "base/error.h"

static const struct {
    const char *name;
    Strategy *(*create)(const Exploration *exploration, GError **error);
    bool takes_corpus;
    bool can_be_split;
} strategies[] = {
    {"full", full_strategy_new, .takes_corpus = true},
    {"paper", paper_strategy_new, .takes_corpus = true},
    {"random", random_strategy_new, .can_be_split = true},
    {"sweep", sweep_strategy_new, .can_be_split = true},
    {"corpus", corpus_strategy_new, .takes_corpus = true, .can_be_split = true},
};

Strategy *strategy_new(const char *name, const Exploration *exploration, GError **error) {
    g_autoptr(GString) names = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(strategies); i++) {
        bool is_named = g_str_equal(strategies[i].name, name);
        if (is_named && exploration->corpus && !strategies[i].takes_corpus) {
            fail(error, "--strategy %s has no use for --corpus. Leave one of them out.", name);
            return NULL;
        }
        if (is_named && exploration->shard.count && !strategies[i].can_be_split) {
            fail(error,
                 "--strategy %s cannot be split into shards, because each of its inputs comes "
                 "from earlier ones. Use --strategy sweep, random or corpus.",
                 name);
            return NULL;
        }
        if (is_named)
            return strategies[i].create(exploration, error);
        g_string_append_printf(names, "%s%s", i ? ", " : "", strategies[i].name);
    }
    fail(error, "unknown strategy '%s'. Choose one of %s.", name, names->str);
    return NULL;
}
