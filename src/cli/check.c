#include "base/error.h"
#include "cli/input_options.h"
#include "cli/options.h"
#include "cli/placement_options.h"
#include "cli/setup_options.h"
#include "report/record_json.h"
#include "report/record_table.h"
#include "run/findings.h"

enum { BATCH_SIZE = 8192 };

static struct {
    const char *file;
    bool json;
} given;

static const Option options[] = {
    {"file", "FILE",
     "read the inputs from a hex list, a listing or an ELF file; - is standard input",
     .text = &given.file},
    {"json", NULL, "print one JSON record a line", .flag = &given.json},
    {0},
};

static Corpus *read_inputs(const Setup *setup, char **operands) {
    if (!given.file == !*operands)
        die("give either hex or --file. Usage: teasel check %s", check_command.usage);
    return given.file ? inputs_from_file(setup, given.file)
                      : inputs_from_arguments(setup, operands);
}

/* Returns whether a decoder under test is blamed. */
static bool check_batch(Diagnoser *diagnoser, const Corpus *corpus, guint first) {
    g_autoptr(GArray) inputs = input_array_new();
    for (guint i = first; i < MIN(corpus->inputs->len, first + BATCH_SIZE); i++)
        input_append(inputs, *input_at(corpus->inputs, i));
    DecoderNames decoders = decoder_names_of_setup(diagnoser->judge->setup);
    decoders.has_given_addresses = given_address();
    g_auto(Findings) findings = findings_new(diagnoser, inputs, UNTOLD_IS_UNPLACED);
    bool blames = false;
    for (size_t i = 0; i < inputs->len; i++) {
        Record record;
        findings_record(&findings, i, &record);
        blames |= record_blames(&record, decoders.under_test);
        const Place *place = corpus_place(corpus, first + i);
        if (given.json) {
            g_autoptr(json_t) object = record_json(&decoders, &record, place);
            json_print_line(object, stdout);
        } else {
            fputs(first + i == 0 ? "" : "\n", stdout);
            record_print_table(&decoders, &record, place);
        }
    }
    return blames;
}

static bool are_single_bytes(const GArray *inputs) {
    for (size_t i = 0; i < inputs->len; i++)
        if (input_at(inputs, i)->bytes.size > 1)
            return false;
    return true;
}

static int check(int argc, char **argv) {
    const Option *tables[] = {decoding_options, judging_options, input_options, address_options,
                              context_options,  options,         NULL};
    char **operands = options_parse(&check_command, tables, argc, argv, 0, argc);
    g_auto(Setup) setup = {0};
    setup_for_judging(&check_command, &setup);
    g_autoptr(Corpus) corpus = read_inputs(&setup, operands);
    g_auto(Judge) judge = judge_new(&setup);
    g_auto(Diagnoser) diagnoser = diagnoser_new(&judge);
    bool blames = false;
    for (guint first = 0; first < corpus->inputs->len; first += BATCH_SIZE)
        blames |= check_batch(&diagnoser, corpus, first);
    if (g_strv_length(operands) > 1 && are_single_bytes(corpus->inputs) && fflush(stdout) == 0)
        note("each argument was an input of its own. If these bytes are one instruction, put "
             "quotes around them.");
    return blames ? EXIT_BLAMED : 0;
}

const Command check_command = {
    .name = "check",
    .usage = "--arch A [OPTION...] (HEX... | --file FILE)",
    .about = "Judge the given bytes. Each input is one instruction, as hex in memory order. The "
             "exit status is 1 if a decoder is blamed.",
    .examples = "  teasel check --arch ARCH HEX '0x6a, 0x2d, 0x1e, 0x6e'\n"
                "  teasel check --arch ARCH --blame capstone --json --file inputs.txt\n"
                "  teasel check --arch ARCH --address 0x401000 HEX\n"
                "  objdump -d program.o | teasel check --arch ARCH --file -\n",
    .run = check,
};
