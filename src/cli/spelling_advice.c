#include "cli/spelling_advice.h"

#include "base/error.h"
#include "base/stop.h"
#include "base/words.h"
#include "learn/fit.h"

static bool is_understood(Fit fit) {
    /* One habit, such as the form of an address, spoils a good share of texts. A bug seldom does.
     */
    enum { FEWEST_TEXTS = 8, SHARE = 8 };
    return fit.texts < FEWEST_TEXTS || SHARE * (fit.texts - fit.assembling) <= fit.texts;
}

/* NULL if no other syntax suits it. */
static char *better_syntax(const Setup *setup, size_t decoder) {
    g_auto(GStrv) syntaxes = split_words(isa_value(setup->isa, "syntaxes"));
    for (char **syntax = syntaxes; *syntax; syntax++) {
        g_auto(Setup) other = {0};
        if (g_str_equal(*syntax, setup->isa->syntax) || !setup_in_syntax(*syntax, &other))
            continue;
        int index = roster_find(&other.roster, setup->roster.at[decoder].name);
        Fit fit = index < 0 ? (Fit){0} : measure_assembling(&other, (size_t)index);
        if (2 * fit.assembling > fit.texts)
            return g_strdup(*syntax);
    }
    return NULL;
}

static void advise(const Setup *setup, size_t decoder, Fit fit) {
    const char *name = setup->roster.at[decoder].name;
    g_autofree char *syntax = better_syntax(setup, decoder);
    g_autofree char *command = command_with_setup("learn", name);
    warning(
        "%zu of %zu ordinary instructions of %s do not assemble, such as '%s'. Unless that is a "
        "bug, many of its causes will be spelling. %s%s%s its spelling:\n  %s --out %s.ini",
        fit.texts - fit.assembling, fit.texts, name, fit.example, syntax ? "Try --syntax " : "",
        syntax ? syntax : "", syntax ? ", or learn" : "Learn", command, name);
}

/* The packaged decoders have their dialects. */
void advise_on_spelling(const Setup *setup) {
    FOR_EACH_DECODER (d, setup->under_test) {
        const Decoder *decoder = &setup->roster.at[d];
        if (!words_include("own external", decoder->adapter) && !decoder->dialect_file)
            continue;
        Fit fit = measure_assembling(setup, d);
        if (!is_understood(fit) && !stop_is_due())
            advise(setup, d, fit);
    }
}
