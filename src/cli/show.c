#include "base/error.h"
#include "base/words.h"
#include "cli/standing_option.h"
#include "report/cause_detail.h"
#include "report/cause_list.h"
#include "report/cause_lookup.h"
#include "report/overview.h"
#include "report/standing.h"

static struct {
    const char *decoders;
    const char *verdicts;
    bool intended;
} given;

static const Option options[] = {
    {"decoder", "A,B", "only the causes of these decoders", .text = &given.decoders},
    {"verdict", "V,W", "only the causes with these verdicts", .text = &given.verdicts},
    {"intended", NULL, "also the causes that the baseline calls intended", .flag = &given.intended},
    {0},
};

/* Splits an option's list. `choices` has blanks between its words. */
static char **chosen_words(const char *option, const char *list, const char *choices) {
    char **words = split_at(list, ", ");
    for (char **word = words; *word; word++)
        if (!words_include(choices, *word))
            die("%s names '%s'. Choose from:%s.", option, *word, choices);
    return words;
}

static void show_list(Store *store, const char *folder, const json_t *standings) {
    DecoderNames names = decoder_names_of_summary(store_summary(store));
    g_autoptr(GString) tested = g_string_new(NULL);
    FOR_EACH_DECODER (d, names.under_test) {
        g_string_append_printf(tested, " %s", names.names[d]);
    }
    g_autoptr(GString) of_causes = g_string_new(NULL);
    for (Verdict verdict = VERDICT_CORRECT + 1; verdict < VERDICT_COUNT; verdict++)
        g_string_append_printf(of_causes, " %s", verdict_name(verdict));
    g_auto(GStrv) decoders = chosen_words("--decoder", given.decoders, tested->str);
    g_auto(GStrv) verdicts = chosen_words("--verdict", given.verdicts, of_causes->str);
    overview_print(store_summary(store));
    cause_list_print(store, folder, &(CauseFilter){decoders, verdicts, standings, given.intended});
}

static int show(int argc, char **argv) {
    char **operands = options_parse(
        &show_command, (const Option *[]){options, standing_options, NULL}, argc, argv, 1, 2);
    g_autoptr(Store) store = store_open(operands[0]);
    g_autoptr(json_t) standings = standings_from_options(store);
    if (!operands[1]) {
        show_list(store, operands[0], standings);
        return 0;
    }
    g_autoptr(json_t) cause = cause_lookup(store, operands[1]);
    cause_view_complete(store, cause);
    if (standings)
        printf("Against the baseline, this cause is %s.\n",
               standing_of(standings, json_text(cause, "id")));
    cause_detail_print(cause, store_summary(store), operands[0]);
    return 0;
}

const Command show_command = {
    .name = "show",
    .usage = "DIR [CAUSE] [OPTION...]",
    .about =
        "List a run's ranked causes, or give one in full. The start of a cause's id is enough.",
    .examples = "  teasel show my-run\n"
                "  teasel show my-run --decoder capstone --verdict wrong-text\n"
                "  teasel show my-run 9f2c\n",
    .run = show,
};
