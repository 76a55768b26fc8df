#include "cli/setup_options.h"

#include "base/error.h"
#include "base/paths.h"
#include "base/words.h"
#include "decode/choice.h"
#include "decode/link.h"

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
    {0},
};

void setup_for_decoding(const Command *command, const char *decoders, Setup *setup) {
    option_require(command, "arch", given.arch);
    g_autoptr(GError) error = NULL;
    setup->roster.timeout_seconds =
        option_seconds("--timeout", given.timeout, default_timeout_seconds);
    setup->isa = isa_load(given.arch, given.syntax, &error);
    die_on(error);
    choose_decoders(&(Choice){decoders, given.blame, given.externals, given.decoder_options},
                    setup->isa, &setup->roster, &error);
    die_on(error);
    if (!setup->roster.count)
        die("there is no decoder for %s. `teasel list` says how to get one.", setup->isa->name);
}

static DecoderSet decoders_under_test(const Roster *roster) {
    DecoderSet tested = 0;
    g_auto(GStrv) names = split_at(given.blame, ", ");
    for (char **name = names; *name; name++) {
        int index = roster_find(roster, *name);
        if (index < 0)
            die("--blame names '%s', but the decoders are %s. Add it with --decoders.", *name,
                roster_names(roster));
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
    g_autofree char *name = g_strconcat(cpu_worker_start, setup->isa->name, NULL);
    g_autofree char *worker = worker_path(name);
    if (!g_file_test(worker, G_FILE_TEST_IS_EXECUTABLE))
        die_without_cpu_worker(setup->isa);
    setup->cpu.name = g_strdup("--cpu");
    setup->cpu.command = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(setup->cpu.command, g_steal_pointer(&worker));
    g_ptr_array_add(setup->cpu.command, NULL);
    g_autoptr(GError) error = NULL;
    link_probe(&setup->cpu, &error);
    if (error)
        die("%s. Leave out --cpu.", error->message);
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

void setup_for_judging(const Command *command, Setup *setup) {
    setup_for_decoding(command, given.decoders, setup);
    setup->under_test = decoders_under_test(&setup->roster);
    g_autoptr(GError) error = NULL;
    if (given.cpu)
        call_cpu_as_oracle(setup);
    if (assemblers_find(&setup->assemblers, setup->isa, given.assembler, given.assembler_options,
                        &error))
        setup_complete(setup, &error);
    die_on(error);
    tell_what_is_weaker(setup);
}
