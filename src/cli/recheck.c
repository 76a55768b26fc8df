#include "gate/recheck.h"

#include "base/error.h"
#include "cli/setup_options.h"
#include "gate/pairing.h"
#include "report/changes.h"
#include "report/export.h"
#include "run/failures.h"

static struct {
    const char *answers;
    bool json;
    bool update;
} given;

static const Option options[] = {
    {"answers", "FILE", "the stored answers, from `export --format answers`",
     .text = &given.answers},
    {"update", NULL, "accept every change, and write the file again", .flag = &given.update},
    {"json", NULL, "print one JSON object", .flag = &given.json},
    {0},
};

static AnswerFile *read_answers(const Setup *setup) {
    const Isa *isa = setup->isa;
    g_autoptr(GError) error = NULL;
    AnswerFile *file = answer_file_read(given.answers, &error);
    die_on(error);
    const Known *known = file->known;
    if (!g_str_equal(known->arch, isa->name))
        die("%s has answers for %s, not %s. Keep one file for each architecture.", given.answers,
            known->arch, isa->name);
    if (*known->syntax && g_strcmp0(known->syntax, isa->syntax) != 0)
        die("%s has answers in --syntax %s. Add that, or keep one file for each syntax.",
            given.answers, known->syntax);
    if (setup->details && !file->has_details)
        die("%s has no details. Export the answers of a run that had --details.", given.answers);
    if (given.update && file->has_details && !setup->details)
        die("%s has details, which this would leave out of date. Add --details.", given.answers);
    return file;
}

/* Without it every changed text would be wrong, and a mend could not be told from a fault. */
static void require_dialects(const Setup *setup, const AnswerFile *file, const int *partners) {
    for (size_t d = 0; d < file->lists->len; d++) {
        const char *dialect = known_decoder_at(file->known, d)->dialect;
        const Decoder *today = partners[d] == UNPAIRED ? NULL : &setup->roster.at[partners[d]];
        if (dialect && today && !today->dialect_file)
            die("the answers in %s were judged with a dialect. Add --decoder-option "
                "%s:dialect=%s, or export the answers of a run without it.",
                given.answers, today->name, dialect);
    }
}

static int recheck(int argc, char **argv) {
    options_parse(&recheck_command,
                  (const Option *[]){options, decoding_options, judging_options, NULL}, argc, argv,
                  0, 0);
    option_require(&recheck_command, "answers", given.answers);
    g_auto(Setup) setup = {0};
    setup_for_judging(&recheck_command, &setup);
    g_autoptr(AnswerFile) file = read_answers(&setup);
    g_autofree int *partners = pair_with_file(file->known, &setup, given.answers);
    require_dialects(&setup, file, partners);
    setup.under_test = 0;
    for (size_t d = 0; d < file->lists->len; d++)
        setup.under_test |= partners[d] == UNPAIRED ? 0 : only_decoder((size_t)partners[d]);
    FOR_EACH_DECODER (d, setup.under_test) {
        setup.roster.at[d].health = health_new(setup.roster.at[d].name);
    }
    g_autoptr(json_t) result = recheck_answers(&setup, file, partners, given.update);
    if (!json_count(result, "replayed"))
        die("%s has no answer that could be replayed. Export it again, from a run that judged some "
            "inputs.",
            given.answers);
    summary_set_health(result, &setup.roster, NULL);
    if (given.json)
        json_print_line(result, stdout);
    else
        changes_print(result);
    bool is_broken = roster_broken(&setup.roster);
    bool is_worse = json_array_size(json_object_get(result, "worse"));
    if (is_worse && !is_broken && !given.update && !given.json)
        puts("If you mean these changes, add --update to accept them.");
    if (!given.update)
        return is_broken || is_worse ? EXIT_BLAMED : 0;
    if (is_broken)
        die("a decoder is broken, so %s is left as it was.", given.answers);
    if (json_count(result, "changed")) {
        g_autoptr(GBytes) bytes = answer_file_bytes(file);
        export_replace(given.answers, bytes);
        note("%s now has today's answers.", given.answers);
    }
    return 0;
}

const Command recheck_command = {
    .name = "recheck",
    .usage = "--answers FILE --arch A [OPTION...]",
    .about = "Replay stored answers through the decoder under test, and judge those that have "
             "changed. The exit status is 1 if an answer got worse.",
    .examples =
        "  teasel recheck --answers capstone.answers --arch ARCH --blame capstone\n"
        "  teasel recheck --answers capstone.answers --arch ARCH --blame capstone --update\n",
    .run = recheck,
};
