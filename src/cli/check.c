#include "base/error.h"
#include "cli/commands.h"
#include "cli/setup_options.h"
#include "input/hex_list.h"
#include "report/record_json.h"
#include "report/record_table.h"

enum { BATCH_SIZE = 8192 };

static struct {
    const char *file;
    bool json;
} given;

static const Option options[] = {
    {"file", "F", "read the inputs from a file, one a line; - is standard input",
     .text = &given.file},
    {"json", NULL, "print one JSON record a line", .flag = &given.json},
    {0},
};

static GArray *read_inputs(char **operands) {
    if (!given.file == !*operands)
        die("give either hex or --file. Usage: teasel check %s", check_command.usage);
    GArray *inputs = bytes_array_new();
    g_autoptr(GError) error = NULL;
    if (given.file)
        hex_list_read(given.file, inputs, &error);
    for (Bytes input; *operands && bytes_parse(*operands, &input, &error); operands++)
        g_array_append_val(inputs, input);
    die_on(error);
    if (!inputs->len)
        die("%s holds no input. Write one instruction a line, in hex.", given.file);
    return inputs;
}

/* Returns whether a decoder under test is blamed. */
static bool check_batch(Judge *judge, const GArray *inputs, bool is_first) {
    Cast cast = cast_of_setup(judge->setup);
    g_autoptr(Docket) docket = judge_inputs(judge, inputs);
    g_autoptr(GString) reasons = g_string_new(NULL);
    bool blames = false;
    for (size_t i = 0; i < docket->count; i++) {
        Record record;
        record_from_docket(judge->setup, docket, i, reasons, &record);
        blames |= record_blames(&record, cast.under_test);
        if (given.json) {
            g_autoptr(json_t) object = record_json(&cast, &record);
            json_print_line(object, stdout);
        } else {
            fputs(is_first && i == 0 ? "" : "\n", stdout);
            record_print_table(&cast, &record);
        }
    }
    return blames;
}

static int check(int argc, char **argv) {
    const Option *tables[] = {decoding_options, judging_options, options, NULL};
    char **operands = options_parse(&check_command, tables, argc, argv, 0, argc);
    g_auto(Setup) setup = {0};
    setup_for_judging(&check_command, &setup);
    g_autoptr(GArray) inputs = read_inputs(operands);
    g_auto(Judge) judge = judge_new(&setup);
    bool blames = false;
    for (guint first = 0; first < inputs->len; first += BATCH_SIZE) {
        g_autoptr(GArray) batch = bytes_array_new();
        g_array_append_vals(batch, bytes_at(inputs, first), MIN(inputs->len - first, BATCH_SIZE));
        blames |= check_batch(&judge, batch, first == 0);
    }
    return blames ? EXIT_BLAMED : 0;
}

const Command check_command = {
    .name = "check",
    .usage = "--arch A [OPTION...] (HEX... | --file F)",
    .about = "Judge the given bytes. Each input is one instruction, as hex in memory order. The "
             "exit status is 1 if a decoder is blamed.",
    .examples = "  teasel check --arch x86_64 663e97\n"
                "  teasel check --arch aarch64 --blame capstone --json --file inputs.txt\n",
    .run = check,
};
