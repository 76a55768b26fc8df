#include "base/error.h"
#include "cli/baseline_options.h"
#include "cli/input_options.h"
#include "cli/leftovers.h"
#include "cli/options.h"
#include "cli/placement_options.h"
#include "cli/setup_options.h"
#include "gate/replay.h"
#include "gate/standings.h"
#include "report/explanation.h"
#include "report/record_json.h"
#include "report/record_table.h"
#include "report/standing.h"
#include "run/findings.h"

enum { BATCH_SIZE = 8192 };

static struct {
    const char *file;
    const char *baseline;
    bool json;
    bool explains;
} given;

static const Option options[] = {
    {"file", "FILE",
     "read the inputs from a hex list, a listing, a dump or an ELF file; - is standard input",
     .text = &given.file},
    {"baseline", "FILE",
     "mark its causes as known, and put the new ones first; only a new one gives the exit status 1",
     .text = &given.baseline},
    {"explain", NULL, "show each text's way through the dialects to the assemblers",
     .flag = &given.explains},
    {"json", NULL, "print one JSON record a line", .flag = &given.json},
    {0},
};

static Corpus *read_inputs(const Setup *setup, char **operands) {
    if (!given.file == !*operands)
        die("give either hex or --file. Usage: teasel check %s", check_command.usage);
    return given.file ? inputs_from_file(setup, given.file)
                      : inputs_from_arguments(setup, operands);
}

static json_t *read_standings(const Setup *setup) {
    if (!given.baseline)
        return NULL;
    g_auto(Gate) gate = gate_from_file(setup, given.baseline);
    g_autoptr(GArray) replays = replay_examples(setup, gate.known, gate.partners);
    return standings_from_replays(gate.known, replays);
}

/* Returns whether a cause that is not known blames a decoder. */
static bool mark_standings(Record *record, const json_t *standings) {
    bool blames_anew = false;
    for (Decoding *own = record->of; own < record->of + record->count; own++) {
        own->standing = standings && own->cause ? standing_of(standings, own->cause) : NULL;
        char id[CAUSE_ID_SIZE + 1];
        for (size_t i = 0; verdict_blames(own->verdict) && decoding_cause(own, i, id); i++) {
            if (json_object_get(standings, id))
                continue;
            blames_anew = true;
            own->standing = standings ? standing_of(standings, id) : NULL;
        }
    }
    return blames_anew;
}

static void print_record(const DecoderNames *decoders, const Record *record, const Place *place,
                         json_t *explanation) {
    static bool is_first = true;
    if (given.json) {
        g_autoptr(json_t) object = record_json(decoders, record, place);
        if (explanation)
            explanation_add_to_record(explanation, object);
        json_print_line(object, stdout);
    } else {
        fputs(is_first ? "" : "\n", stdout);
        record_print_table(decoders, record, place);
        explanation_print(explanation);
    }
    is_first = false;
}

/* A decoder that cannot be told the address is explained without it. */
static json_t *explain(const Findings *findings) {
    json_t *all = explanations_new(findings->setup, findings->as_given.judged);
    g_autoptr(json_t) plain =
        findings->plain.judged ? explanations_new(findings->setup, findings->plain.judged) : NULL;
    for (size_t i = 0; i < json_array_size(plain); i++)
        json_object_update_missing(json_array_get(all, i), json_array_get(plain, i));
    return all;
}

/* `indexes` are places in the corpus. Inputs with no new blame go to `later` if that is given, and
 * are not printed. Returns whether any has one. */
static bool check_inputs(Diagnoser *diagnoser, const Corpus *corpus, const GArray *indexes,
                         const json_t *standings, GArray *later, Leftovers *leftovers) {
    DecoderNames decoders = decoder_names_of_setup(diagnoser->judge->setup);
    decoders.has_given_addresses = given_address();
    bool blames = false;
    for (guint first = 0; first < indexes->len; first += BATCH_SIZE) {
        const guint *batch = &g_array_index(indexes, guint, first);
        g_autoptr(GArray) inputs = input_array_new();
        for (guint i = 0; i < MIN(indexes->len - first, BATCH_SIZE); i++)
            input_append(inputs, *input_at(corpus->inputs, batch[i]));
        g_auto(Findings) findings = findings_new(diagnoser, inputs, UNTOLD_IS_UNPLACED);
        g_autoptr(json_t) explanations = given.explains ? explain(&findings) : NULL;
        for (size_t i = 0; i < inputs->len; i++) {
            Record record;
            findings_record(&findings, i, &record);
            bool blames_anew = mark_standings(&record, standings);
            blames |= blames_anew;
            if (later && !blames_anew) {
                g_array_append_val(later, batch[i]);
                continue;
            }
            print_record(&decoders, &record, corpus_place(corpus, batch[i]),
                         json_array_get(explanations, i));
            leftovers_add_record(&record, leftovers);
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
    const Option *tables[] = {decoding_options, judging_options, input_options, input_file_options,
                              address_options,  context_options, options,       NULL};
    char **operands = options_parse(&check_command, tables, argc, argv, 0, argc);
    g_auto(Setup) setup = {0};
    setup_for_judging(&check_command, &setup);
    g_autoptr(Corpus) corpus = read_inputs(&setup, operands);
    g_auto(Judge) judge = judge_new(&setup);
    g_auto(Diagnoser) diagnoser = diagnoser_new(&judge);
    g_autoptr(json_t) standings = read_standings(&setup);
    g_autoptr(GArray) all = g_array_new(FALSE, FALSE, sizeof(guint));
    g_autoptr(GArray) later = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = 0; i < corpus->inputs->len; i++)
        g_array_append_val(all, i);
    Leftovers leftovers = {0};
    /* JSON keeps the order of the input. */
    bool blames = check_inputs(&diagnoser, corpus, all, standings,
                               standings && !given.json ? later : NULL, &leftovers);
    check_inputs(&diagnoser, corpus, later, standings, NULL, &leftovers);
    leftovers_tell(&leftovers);
    if (g_strv_length(operands) > 1 && are_single_bytes(corpus->inputs) && flush_output() == 0)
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
