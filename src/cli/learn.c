#include "learn/learn.h"

#include "base/error.h"
#include "base/words.h"
#include "cli/setup_options.h"
#include "learn/fit.h"
#include "learn/inputs.h"
#include "report/export.h"
#include "report/terminal.h"

#include <string.h>

enum { FEWEST_SAMPLES = 5, MOST_SHOWN = 6 };

static const char *out;

static const Option options[] = {
    {"out", "FILE", "the dialect file to write; your edits of it are kept", .text = &out},
    {0},
};

/* The one in which its texts are most like the references'. */
static char *choose_syntax(void) {
    g_auto(Setup) first = {0};
    setup_for_learning(&learn_command, NULL, &first);
    const Decoder *decoder = &first.roster.at[first_decoder(first.under_test)];
    g_auto(GStrv) syntaxes = split_words(isa_value(first.isa, "syntaxes"));
    if (g_strv_length(syntaxes) < 2 || decoder->syntax)
        return g_strdup(first.isa->syntax);
    const char *best = NULL;
    double least = G_MAXDOUBLE;
    for (char **syntax = syntaxes; *syntax; syntax++) {
        g_auto(Setup) setup = {0};
        setup_for_learning(&learn_command, *syntax, &setup);
        double distance = measure_distance(&setup, first_decoder(setup.under_test));
        best = distance < least ? *syntax : best;
        /* A decoder that prints whichever it is asked for stays with the default. */
        least = MIN(least, distance * 0.9);
    }
    return g_strdup(best);
}

static void print_unexplained(const Samples *samples) {
    g_autoptr(GHashTable) stems = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < samples->all->len && g_hash_table_size(stems) < MOST_SHOWN; i++) {
        const Sample *sample = sample_at(samples, i);
        if (sample->state == SAMPLE_AGREES || !g_hash_table_add(stems, (void *)sample->stem))
            continue;
        if (g_hash_table_size(stems) == 1)
            puts("\nWhat it could not explain stays a finding, such as:");
        Input input = input_with(&sample->input, bytes_cut(&sample->input.bytes, sample->length));
        printf("  %s\n    seen      %s\n    expected  %s\n", input_text(&input).text,
               sample->own_text, sample->readers[0].text);
    }
}

static void print_result(const Lesson *lesson, const Samples *samples, size_t agreed) {
    size_t counts[2] = {0};
    for (size_t i = 0; i < lesson->entries->len; i++) {
        const Taught *taught = taught_at(lesson->entries, i);
        counts[taught_is_doubtful(taught)] += !taught->is_users && taught->count;
    }
    printf("Wrote %s%s%s%s. Entries: %zu. In doubt, and listed first: %zu.\n", out,
           samples->isa->syntax ? ", for " : "", samples->isa->syntax ? samples->isa->syntax : "",
           samples->isa->syntax ? " syntax" : "", counts[0] + counts[1], counts[1]);
    size_t agreeing = samples_refresh(samples, SIZE_MAX);
    print_unexplained(samples);
    size_t texts = samples->all->len;
    g_autofree char *command = command_with_setup("run", NULL);
    g_autofree char *option =
        g_strdup_printf("%s:dialect=%s%s", samples->judge->setup->roster.at[samples->decoder].name,
                        own_dialect_is_named(out) ? "" : "./", out);
    g_autofree char *word = shell_word(option);
    printf("\nNext:\n  %s --decoder-option %s\n\n", command, word);
    printf("%.1f%% of %s answers now agree with the references; about %.0f%% did before.\n",
           100.0 * (double)agreeing / (double)MAX(texts, 1), grouped(texts).text,
           100.0 * (double)agreed / (double)MAX(texts, 1));
}

static int learn(int argc, char **argv) {
    options_parse(&learn_command,
                  (const Option *[]){decoding_options, judging_options, options, NULL}, argc, argv,
                  0, 0);
    option_require(&learn_command, "out", out);
    g_autofree char *folder = g_path_get_dirname(out);
    if (!g_file_test(folder, G_FILE_TEST_IS_DIR) || g_file_test(out, G_FILE_TEST_IS_DIR))
        die("cannot write %s. Give --out a file's name, in a folder that exists.", out);
    g_autoptr(GError) error = NULL;
    g_auto(Setup) setup = {0};
    g_auto(Lesson) lesson = lesson_new();
    g_auto(Edits) edits = {0};
    edits_read(out, &edits, &lesson, &error);
    die_on(error);
    const char *given = given_syntax() ? given_syntax() : edits.syntax;
    g_autofree char *syntax = given ? g_strdup(given) : choose_syntax();
    setup_for_learning(&learn_command, syntax, &setup);
    edits_load(setup.isa, &edits, &lesson, &error);
    die_on(error);
    size_t decoder = first_decoder(setup.under_test);
    setup.roster.at[decoder].health = health_new(setup.roster.at[decoder].name);
    g_auto(Judge) judge = judge_new(&setup);
    g_autoptr(GArray) inputs = inputs_for_learning(&judge, decoder);
    g_auto(Samples) samples = samples_new(&judge, decoder, inputs);
    if (roster_broken(&setup.roster))
        die("nothing can be learnt from a broken decoder. `teasel run` shows its failures.");
    if (samples.all->len < FEWEST_SAMPLES)
        die("%s decodes almost nothing that the references decode, at their length. Check its "
            "architecture and its byte order with `teasel check`.",
            setup.roster.at[decoder].name);
    note("learning from %s answers.", grouped(samples.all->len).text);
    size_t agreed = learn_spelling(&lesson, &samples, &edits);
    char *text = dialect_file_text(&lesson, &samples, &edits);
    g_autoptr(GBytes) bytes = g_bytes_new_take(text, strlen(text));
    export_replace(out, bytes);
    print_result(&lesson, &samples, agreed);
    return 0;
}

const Command learn_command = {
    .name = "learn",
    .usage = "--arch A --blame NAME --out FILE [OPTION...]",
    .about = "Write a dialect file for one decoder, from its own answers beside the others'. What "
             "is not spelling stays a finding.",
    .examples =
        "  teasel learn --arch ARCH --decoders llvm,capstone --blame capstone --out capstone.ini\n",
    .run = learn,
};
