#include "cli/setup_options.h"

#include "base/error.h"
#include "base/paths.h"
#include "base/words.h"
#include "decode/choice.h"
#include "decode/link.h"
#include "execute/executor.h"
#include "execute/stub.h"

#include <errno.h>
#include <string.h>

static const double default_timeout_seconds = 2;

static struct {
    const char *arch;
    const char *syntax;
    const char *timeout;
    const char *decoders;
    const char *blame;
    const char *assembler;
    const char *assembler_options;
    GPtrArray *externals;
    GPtrArray *decoder_options;
    bool cpu;
    bool details;
    bool executes;
} given;

const Option decoding_options[] = {
    {"arch", "A", "the architecture: a name from `teasel list`, or the path of an .ini file",
     .text = &given.arch},
    {"syntax", "S", "the assembly syntax, where there are several: att (the default) or intel",
     .text = &given.syntax},
    {"timeout", "SECONDS", "how long a decoder may take for one answer (default 2)",
     .text = &given.timeout},
    {"external", "NAME=COMMAND",
     "one more decoder: a shell command that answers each line of hex with LENGTH<TAB>TEXT or "
     "'invalid', or speaks JSON under NAME:protocol=2; repeatable",
     .list = &given.externals},
    {"decoder-option", "NAME:KEY=VALUE",
     "set a decoder's CPU, features or options; += adds to a list; NAME:family=OTHER makes two "
     "decoders one voice; repeatable",
     .list = &given.decoder_options},
    {0},
};

const Option judging_options[] = {
    {"decoders", "A,B", "the decoders (default: the packaged ones, with the newest LLVM)",
     .text = &given.decoders},
    {"blame", "A,B", "the decoders under test; the others are only references",
     .text = &given.blame},
    {"as", "PATH", "a GNU as or an llvm-mc to use in place of the installed one",
     .text = &given.assembler},
    {"asopt", "A,B", "more options for that assembler, or for GNU as",
     .text = &given.assembler_options},
    {"cpu", NULL, "settle disputes by running the instruction on this processor, in a sandbox",
     .flag = &given.cpu},
    {"details", NULL,
     "also judge operands, the registers and memory that are read and written, and control flow",
     .flag = &given.details},
    {"execute", NULL,
     "run instructions for evidence, in a sandbox: on this processor, or else under qemu-user",
     .flag = &given.executes},
    {0},
};

static void choose_in_syntax(const char *decoders, const char *syntax, Setup *setup) {
    g_autoptr(GError) error = NULL;
    setup->roster.timeout_seconds =
        option_seconds("--timeout", given.timeout, default_timeout_seconds);
    setup->isa = isa_load(given.arch, syntax, &error);
    die_on(error);
    choose_decoders(&(Choice){decoders, given.blame, given.externals, given.decoder_options},
                    setup->isa, &setup->roster, &error);
    die_on(error);
}

static void start_chosen(Setup *setup) {
    g_autoptr(GError) error = NULL;
    start_decoders(setup->isa, &setup->roster, &error);
    die_on(error);
    if (!setup->roster.count)
        die("there is no decoder for %s. `teasel list` says how to get one.", setup->isa->name);
}

void setup_for_decoding(const Command *command, const char *decoders, Setup *setup) {
    option_require(command, "arch", given.arch);
    choose_in_syntax(decoders, given.syntax, setup);
    g_autofree char *wanted = given.syntax ? NULL : syntax_of_decoders(&setup->roster);
    if (wanted && words_include(isa_value(setup->isa, "syntaxes"), wanted) &&
        !g_str_equal(wanted, setup->isa->syntax)) {
        setup_clear(setup);
        choose_in_syntax(decoders, wanted, setup);
    }
    start_chosen(setup);
}

static DecoderSet decoders_under_test(const Roster *roster) {
    DecoderSet tested = 0;
    g_auto(GStrv) names = split_at(given.blame, ", ");
    for (char **name = names; *name; name++) {
        int index = roster_find(roster, *name);
        if (index < 0)
            die("--blame names '%s', but the decoders are %s. Name it in --decoders, or give its "
                "--external.",
                *name, roster_names(roster));
        tested |= only_decoder((size_t)index);
    }
    return tested ? tested : all_decoders(roster->count);
}

/* The build makes a worker called after each architecture that this processor runs, if it can. */
static const char cpu_worker_start[] = "cpu-";

static _Noreturn void die_without_cpu_worker(const Isa *isa) {
    g_autofree char *folder = worker_path(NULL);
    g_autoptr(GPtrArray) workers = folder_names(folder, "");
    g_autoptr(GString) names = g_string_new(NULL);
    for (size_t i = 0; i < workers->len; i++)
        if (g_str_has_prefix(workers->pdata[i], cpu_worker_start))
            g_string_append_printf(names, "%s%s", names->len ? " and " : "",
                                   (const char *)workers->pdata[i] + strlen(cpu_worker_start));
    if (names->len)
        die("--cpu cannot run %s code: this processor runs %s. Leave out --cpu.", isa->name,
            names->str);
    die("--cpu cannot run code here: Teasel has no sandbox for this kind of processor, or was "
        "built without libseccomp. Leave out --cpu.");
}

static void call_cpu_as_oracle(Setup *setup) {
    g_autofree char *name = g_strconcat(cpu_worker_start, setup->isa->base, NULL);
    g_autofree char *worker = worker_path(name);
    if (!g_file_test(worker, G_FILE_TEST_IS_EXECUTABLE))
        die_without_cpu_worker(setup->isa);
    setup->cpu.name = g_strdup(given.cpu ? "--cpu" : "--execute");
    setup->cpu.command = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(setup->cpu.command, g_steal_pointer(&worker));
    g_ptr_array_add(setup->cpu.command, NULL);
    g_autoptr(GError) error = NULL;
    link_probe(&setup->cpu, &error);
    if (error)
        die("%s. Leave out %s.", error->message, setup->cpu.name);
}

static void tell_what_is_weaker(const Setup *setup) {
    for (AssemblerKind kind = 0; kind < ASSEMBLER_KINDS; kind++) {
        if (setup->assemblers.of[kind].path)
            continue;
        g_autofree char *advice = assembler_advice(setup->isa, kind);
        note("%s is missing, so verdicts are weaker: one assembler cannot check the instructions "
             "that it lacks, and more inputs will be disputed. To mend that, %s.",
             assembler_title(kind), advice);
    }
}

static void add_oracles(Setup *setup) {
    setup->under_test = decoders_under_test(&setup->roster);
    g_autoptr(GError) error = NULL;
    if (assemblers_find(&setup->assemblers, setup->isa, given.assembler, given.assembler_options,
                        &error))
        setup_complete(setup, &error);
    die_on(error);
}

static void load_details(Setup *setup) {
    g_autoptr(GError) error = NULL;
    setup->details = detail_rules_load(setup->isa, &error);
    die_on(error);
    FOR_EACH_DECODER (d, given.blame ? setup->under_test : 0) {
        if (!setup->roster.at[d].gives_details)
            warning("%s gives no details, so --details judges only its texts.",
                    setup->roster.at[d].name);
    }
}

static void load_platform(Setup *setup) {
    g_autoptr(GError) error = NULL;
    g_autofree char *starter = worker_path("sandbox");
    g_autoptr(Units) units = units_load(setup->isa->file, &error);
    setup->platform = units ? platform_load(setup->isa, units, &error) : NULL;
    die_on(error);
    if (!g_file_test(starter, G_FILE_TEST_IS_EXECUTABLE))
        die("--execute needs a sandbox, and Teasel was built without libseccomp. Install Debian's "
            "libseccomp-dev, then run make.");
}

static void try_platform(const Setup *setup) {
    g_autoptr(GError) error = NULL;
    g_autoptr(Executor) executor = executor_new(setup->platform);
    if (stub_build(setup->platform, &setup->assemblers, &error))
        executor_check(executor, &error);
    die_on(error);
}

void setup_for_judging(const Command *command, Setup *setup) {
    setup_for_decoding(command, given.decoders, setup);
    if (given.executes)
        load_platform(setup);
    if (given.cpu || (setup->platform && setup->platform->is_native))
        call_cpu_as_oracle(setup);
    add_oracles(setup);
    if (given.details)
        load_details(setup);
    if (setup->platform)
        try_platform(setup);
    tell_what_is_weaker(setup);
}

bool setup_in_syntax(const char *syntax, Setup *setup) {
    choose_in_syntax(given.decoders, syntax, setup);
    if (!start_decoders(setup->isa, &setup->roster, NULL))
        return false;
    add_oracles(setup);
    return true;
}

const char *given_syntax(void) {
    return given.syntax;
}

void setup_for_learning(const Command *command, const char *syntax, Setup *setup) {
    option_require(command, "arch", given.arch);
    option_require(command, "blame", given.blame);
    choose_in_syntax(given.decoders, syntax, setup);
    const char *own = setup->roster.at[first_decoder(decoders_under_test(&setup->roster))].syntax;
    if (!syntax && own && setup->isa->syntax) {
        g_autofree char *bound = g_strdup(own);
        setup_clear(setup);
        choose_in_syntax(given.decoders, bound, setup);
    }
    DecoderSet tested = decoders_under_test(&setup->roster);
    if (tested & (tested - 1))
        die("a dialect is for one decoder. Name only that with --blame.");
    g_clear_pointer(&setup->roster.at[first_decoder(tested)].dialect_file, g_free);
    /* A reference that is bound to another syntax has no word in this one. */
    for (size_t d = setup->roster.count; d-- > 0;) {
        const char *bound = setup->roster.at[d].syntax;
        if (!has_decoder(tested, d) && bound && setup->isa->syntax &&
            !g_str_equal(bound, setup->isa->syntax))
            roster_remove(&setup->roster, d);
    }
    start_chosen(setup);
    if (setup->roster.count < 2)
        die("a spelling is learnt from other decoders' answers. Name some with --decoders.");
    add_oracles(setup);
}

static void append_option(GString *command, const char *name, const char *value) {
    g_autofree char *word = shell_word(value);
    g_string_append_printf(command, " --%s %s", name, word);
}

char *command_with_setup(const char *name, const char *blamed) {
    g_autofree char *program = shell_word(program_invocation_name);
    GString *command = g_string_new(NULL);
    g_string_printf(command, "%s %s", program, name);
    const Option *const tables[] = {decoding_options, judging_options};
    for (size_t t = 0; t < G_N_ELEMENTS(tables); t++) {
        for (const Option *option = tables[t]; option->name; option++) {
            if (blamed && (option->text == &given.blame || option->text == &given.syntax))
                continue;
            if (!blamed && option->flag && *option->flag)
                g_string_append_printf(command, " --%s", option->name);
            if (option->text && *option->text)
                append_option(command, option->name, *option->text);
            for (size_t i = 0; option->list && *option->list && i < (*option->list)->len; i++)
                append_option(command, option->name, (*option->list)->pdata[i]);
        }
    }
    if (blamed)
        append_option(command, "blame", blamed);
    return g_string_free(command, FALSE);
}
