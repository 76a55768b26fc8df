#include "run/run.h"

#include "base/error.h"
#include "base/stop.h"
#include "base/words.h"
#include "cli/baseline_options.h"
#include "cli/input_options.h"
#include "cli/leftovers.h"
#include "cli/options.h"
#include "cli/placement_options.h"
#include "cli/recorded_setup.h"
#include "cli/spelling_advice.h"
#include "decode/trial.h"
#include "explore/choice.h"
#include "report/cause_list.h"
#include "report/overview.h"
#include "report/page.h"
#include "report/standing.h"
#include "report/terminal.h"
#include "run/find_focus.h"

#include <unistd.h>

enum { MOST_JOBS = 1024, INPUTS_OF_A_LOST_GATE = 1000 };

static struct {
    const char *out;
    const char *strategy;
    const char *seed;
    const char *jobs;
    const char *time;
    const char *max_inputs;
    const char *mask;
    const char *corpus;
    const char *shard;
    const char *only;
    const char *extension;
    bool resume;
} given;

static const Option options[] = {
    {"out", "DIR", "the folder for the run (default: a new one called after the architecture)",
     .text = &given.out},
    {"strategy", "S", "how to choose inputs: full (the default), paper, random, sweep or corpus",
     .text = &given.strategy},
    {"seed", "N", "the seed of all random choices (default 1)", .text = &given.seed},
    {"jobs", "N", "how many cores to use (default: all); the results do not depend on it",
     .text = &given.jobs},
    {"time", "SECONDS", "stop after this long", .text = &given.time},
    {"max-inputs", "N", "stop after judging N inputs; under random and sweep, after generating N",
     .text = &given.max_inputs},
    {"mask", "BITS", "one character a bit, in memory order: 0 and 1 fix it, n counts, x is free",
     .text = &given.mask},
    {"corpus", "FILE",
     "a hex list or an ELF file: the inputs of --strategy corpus, or the seeds of full and paper",
     .text = &given.corpus},
    {"only", "MNEMONIC,...", "hunt only in these instructions; * stands for any letters",
     .text = &given.only},
    {"extension", "NAME,...",
     "hunt only in these extensions, as `export --format coverage` names them",
     .text = &given.extension},
    {"shard", "I/N",
     "take only part I of N, from 0, of sweep, random or corpus; `merge` joins them",
     .text = &given.shard},
    {"resume", NULL,
     "go on with the run in --out; without --arch, with the options that it was started with",
     .flag = &given.resume},
    {0},
};

static char *numbered_folder(const char *arch, unsigned number) {
    return number == 1 ? g_strdup_printf("teasel-%s", arch)
                       : g_strdup_printf("teasel-%s-%u", arch, number);
}

/* The first that is unused, or, to resume, the one before it. */
static char *default_folder(const char *arch) {
    for (unsigned number = 1;; number++) {
        g_autofree char *folder = numbered_folder(arch, number);
        if (!g_file_test(folder, G_FILE_TEST_EXISTS))
            return numbered_folder(arch, given.resume && number > 1 ? number - 1 : number);
    }
}

static Exploration read_exploration(const Setup *setup) {
    Exploration exploration = {
        .isa = setup->isa,
        .roster = &setup->roster,
        .decoders = setup->roster.count,
        .seed = option_integer("--seed", given.seed, 0, INT64_MAX, 1),
        .max_inputs = option_integer("--max-inputs", given.max_inputs, 1, INT64_MAX, UINT64_MAX),
        .dialects = setup->dialects,
    };
    FOR_EACH_DECODER (d, setup->under_test) {
        exploration.takes_address |= setup->roster.at[d].takes_address;
        exploration.takes_context |= setup->roster.at[d].takes_context;
    }
    g_autoptr(GError) error = NULL;
    if (given.mask)
        mask_parse(given.mask, setup->isa->encoding.max_length, &exploration.mask, &error);
    die_on(error);
    if (given.shard)
        shard_parse(given.shard, &exploration.shard, &error);
    die_on(error);
    return exploration;
}

static bool fits_mask(const Bytes *input, const void *mask) {
    return mask_allows(mask, input);
}

static Corpus *read_corpus(const Setup *setup, const Mask *mask) {
    Corpus *corpus = inputs_from_file(setup, given.corpus);
    corpus_keep_distinct(corpus, fits_mask, mask);
    if (!corpus->inputs->len)
        die("no input of %s fits the mask. Check the mask's byte order.", given.corpus);
    return corpus;
}

static json_t *describe_run(const Exploration *exploration, const Corpus *corpus) {
    json_t *summary = json_pack("{ss ss sI ss? ss ss* ss* so}", "arch", exploration->isa->name,
                                "strategy", given.strategy, "seed", (json_int_t)exploration->seed,
                                "mask", given.mask, "teasel", TEASEL_VERSION, "shard", given.shard,
                                "address", given_address(), "setup", recorded_setup_new());
    if (given.max_inputs)
        json_object_set_new(summary, "max_inputs",
                            json_integer((json_int_t)exploration->max_inputs));
    if (given.only)
        json_object_set_new(summary, "only", recorded_text(given.only));
    if (given.extension)
        json_object_set_new(summary, "extension", recorded_text(given.extension));
    if (corpus) {
        g_autofree char *shown = g_filename_display_name(given.corpus);
        g_autofree char *hash = corpus_checksum(corpus);
        json_object_update_new(summary, json_pack("{ss ss}", "corpus", shown, "corpus_hash", hash));
    }
    return summary;
}

static json_t *names_of(const Roster *roster, DecoderSet decoders) {
    json_t *names = json_array();
    FOR_EACH_DECODER (d, decoders) {
        json_array_append_new(names, json_string(roster->at[d].name));
    }
    return names;
}

static void describe_trial(json_t *summary, const Setup *setup, const Trial *trial) {
    json_object_set_new(summary, "known_instruction",
                        json_pack("{ss so}", "hex", bytes_hex(&setup->isa->known_bytes).text,
                                  "decoders", names_of(&setup->roster, trial->decoding)));
    if (trial->slow)
        json_object_set_new(summary, "slow", names_of(&setup->roster, trial->slow));
}

static void tell_of_leftovers(Store *store) {
    Leftovers leftovers = {0};
    store_visit_records(store, leftovers_add_record, &leftovers);
    leftovers_tell(&leftovers);
}

static void print_results(const char *folder, const json_t *summary) {
    overview_print(summary);
    if ((given.mask || given.corpus) && !given.shard && !json_count(summary, "inputs") &&
        json_is_true(json_object_get(summary, "complete")))
        note("no decoder accepted any input that was tried. If some should be valid, check their "
             "byte order.");
    g_autoptr(Store) store = store_open(folder);
    g_autoptr(json_t) standings = standings_of_run(store);
    g_autofree char *page = page_write(store, folder, standings);
    cause_list_print_top(store, folder, page);
    if (store_journal_size(store)) {
        puts("To go on with this run:");
        print_command("run --resume --out", folder, "%s", "");
    }
    if (g_str_equal(given.strategy, "corpus"))
        tell_of_leftovers(store);
}

/* All that the options say, checked. */
typedef struct {
    Setup setup;
    Exploration exploration;
    Corpus *corpus;
    Trial trial;
    Focus focus;
    GArray *focus_seeds;
    Strategy *strategy;
    Gate gate;
    size_t jobs;
    double seconds;
    json_t *arguments;
    char *moved_out;     /* --out, from a working folder that was left */
    GPtrArray *recalled; /* the words of a stored command line */
} Request;

static void request_clear(Request *request) {
    request->strategy->free(request->strategy);
    g_clear_pointer(&request->corpus, corpus_free);
    g_clear_pointer(&request->focus_seeds, g_array_unref);
    focus_clear(&request->focus);
    gate_clear(&request->gate);
    setup_clear(&request->setup);
    json_decref(request->arguments);
    g_free(request->moved_out);
    g_clear_pointer(&request->recalled, g_ptr_array_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Request, request_clear)

static void parse(int argc, char **argv, Request *request) {
    json_decref(request->arguments);
    request->arguments = json_array();
    for (int i = 1; i < argc; i++)
        json_array_append_new(request->arguments, recorded_text(argv[i]));
    const Option *tables[] = {
        decoding_options, judging_options, input_options,    input_file_options,
        address_options,  options,         baseline_options, NULL};
    optind = 0;
    options_parse(&run_command, tables, argc, argv, 0, 0);
}

/* Parses the stored run's command line too, in its working folder. Only the folder, the jobs and
 * the time limit are today's. */
static void recall_options(Request *request) {
    option_require(&run_command, "out", given.out);
    g_autoptr(Store) store = store_open(given.out);
    const json_t *arguments = json_object_get(store_summary(store), "arguments");
    request->recalled = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(request->recalled, g_strdup(run_command.name));
    for (size_t i = 0; i < json_array_size(arguments); i++)
        g_ptr_array_add(request->recalled,
                        g_strdup(json_string_value(json_array_get(arguments, i))));
    g_ptr_array_add(request->recalled, NULL);
    const char *then = json_text(json_object_get(store_summary(store), "setup"), "folder");
    g_autofree char *now = g_get_current_dir();
    if (!g_str_equal(then, now) && chdir(then) == 0)
        given.out = request->moved_out = g_canonicalize_filename(given.out, now);
    const char **todays[] = {&given.out, &given.jobs, &given.time};
    const char *kept[G_N_ELEMENTS(todays)];
    for (size_t i = 0; i < G_N_ELEMENTS(todays); i++)
        kept[i] = g_steal_pointer(todays[i]);
    parse((int)request->recalled->len - 1, (char **)request->recalled->pdata, request);
    for (size_t i = 0; i < G_N_ELEMENTS(todays); i++)
        *todays[i] = kept[i];
}

/* The paper explores with every decoder, and a corpus is not explored. */
static void try_decoders(Request *request) {
    Setup *setup = &request->setup;
    roster_watch(&setup->roster);
    request->trial = trial_run(&setup->roster, setup->isa);
    if (words_include("paper corpus", given.strategy))
        request->trial.slow = 0;
    FOR_EACH_DECODER (d, request->trial.slow) {
        note("%s is asked only what is judged, and faster decoders do the exploring. To change "
             "that, add --decoder-option %s:explores=yes.",
             setup->roster.at[d].name, setup->roster.at[d].name);
    }
    DecoderSet fast = all_decoders(setup->roster.count) & ~request->trial.slow;
    DecoderSet references = fast & ~setup->under_test;
    request->exploration.guide = first_decoder(references ? references : fast);
}

static void read_focus(Request *request) {
    if (!given.only && !given.extension)
        return;
    if (!g_str_equal(given.strategy, "full"))
        die("--only and --extension are for --strategy full. Leave out --strategy.");
    Exploration *exploration = &request->exploration;
    request->focus_seeds =
        find_focus(&request->setup, exploration,
                   &(FocusRequest){given.only, given.extension, request->trial.slow, request->jobs},
                   &request->focus);
    if (exploration->corpus)
        g_array_prepend_vals(request->focus_seeds, exploration->corpus->data,
                             exploration->corpus->len);
    exploration->corpus = request->focus_seeds;
    exploration->focus = &request->focus;
}

static void read_request(int argc, char **argv, Request *request) {
    parse(argc, argv, request);
    g_autoptr(json_t) setup_options = recorded_setup_new();
    if (given.resume && !json_object_get(setup_options, "arch"))
        recall_options(request);
    given.strategy = given.strategy ? given.strategy : "full";
    if (given_address() && !g_str_equal(given.strategy, "corpus"))
        die("--address is for --strategy corpus; the others choose their own addresses. Add that, "
            "or leave out --address.");
    request->jobs =
        option_integer("--jobs", given.jobs, 1, MOST_JOBS, MIN(g_get_num_processors(), MOST_JOBS));
    request->seconds = option_seconds("--time", given.time, 0);
    setup_for_judging(&run_command, &request->setup);
    request->exploration = read_exploration(&request->setup);
    if (given.corpus) {
        request->corpus = read_corpus(&request->setup, &request->exploration.mask);
        request->exploration.corpus = request->corpus->inputs;
    } else {
        inputs_refuse_raw();
    }
    request->gate = gate_from_options(&request->setup);
    try_decoders(request);
    if (gate_replay_kept(&request->gate, &request->setup))
        request->exploration.max_inputs =
            MIN(request->exploration.max_inputs, INPUTS_OF_A_LOST_GATE);
    read_focus(request);
    g_autoptr(GError) error = NULL;
    request->strategy = strategy_new(given.strategy, &request->exploration, &error);
    die_on(error);
    if (g_str_equal(given.strategy, "random") && !given.time && !given.max_inputs)
        note("a random run has no end of its own. Stop it with Ctrl-C, --time or --max-inputs.");
}

void run_rehearse(int argc, char **argv) {
    g_auto(Request) request = {0};
    read_request(argc, argv, &request);
}

static int run(int argc, char **argv) {
    g_auto(Request) request = {0};
    read_request(argc, argv, &request);
    const Setup *setup = &request.setup;
    g_autofree char *folder = given.out ? g_strdup(given.out) : default_folder(setup->isa->name);
    g_autoptr(json_t) summary = describe_run(&request.exploration, request.corpus);
    json_object_set(summary, "arguments", request.arguments);
    describe_trial(summary, setup, &request.trial);
    stop_on_signals();
    run_execute(&(RunPlan){.setup = setup,
                           .strategy = request.strategy,
                           .corpus = request.corpus,
                           .slow = request.trial.slow,
                           .untold = given_address() ? UNTOLD_IS_UNPLACED : UNTOLD_IS_ABSENT,
                           .is_shard = given.shard != NULL,
                           .resumes = given.resume,
                           .at_start = given.shard || given.corpus ? NULL : advise_on_spelling,
                           .jobs = request.jobs,
                           .seconds = request.seconds,
                           .folder = folder,
                           .summary = summary});
    bool is_gated = request.gate.known != NULL;
    size_t new_bugs = is_gated ? gate_judge_run(&request.gate, setup, folder) : 0;
    print_results(folder, summary);
    warnings_repeat();
    if (is_gated && !new_bugs && g_str_equal(json_text(summary, "ending"), "interrupted"))
        die("the run was interrupted, so it cannot show that no cause is new. Run it again.");
    if (is_gated && !new_bugs && !given.shard && !json_count(summary, "inputs"))
        die("the run judged no input, so it cannot show that no cause is new. Check --time, --mask "
            "and the decoders.");
    return new_bugs ? EXIT_BLAMED : 0;
}

const Command run_command = {
    .name = "run",
    .usage = "--arch A [OPTION...]",
    .about = "Generate inputs, judge them and store the results. Ctrl-C stops a run early, and "
             "keeps what it has judged.",
    .examples =
        "  teasel run --arch ARCH\n"
        "  teasel run --arch ARCH --blame capstone --time 60 --out capstone-run\n"
        "  teasel run --arch ARCH --only 'add,sub*'\n"
        "  teasel run --arch ARCH --blame capstone --baseline known.txt\n"
        "  teasel run --arch ARCH --strategy corpus --corpus libc.so.6\n"
        "  teasel run --arch ARCH --strategy sweep --mask 011111xxxxx00000000xxxxxxxxxxxxx\n",
    .run = run,
};
