#include "cli/original.h"

#include "base/error.h"
#include "base/scratch.h"
#include "cli/export_formats.h"
#include "cli/options.h"
#include "explore/mask.h"
#include "isa/isa.h"

#include <stdio.h>
#include <string.h>

enum { MOST_SEEDS = 1000000 };

static const char default_folder[] = "fleece-reports";

static struct {
    const char *arch, *decoders, *assembler, *assembler_options, *mask, *seed, *out, *count;
    bool is_random, prints_bytes;
} given;

static const struct {
    const char *name;
    const char **text; /* or else it is a flag */
    bool *flag;
    const char *modern; /* the option of `run` that takes its value as it is */
} options[] = {
    {"-arch", &given.arch, .modern = "--arch"},
    {"-decoders", &given.decoders, .modern = "--decoders"},
    {"-as", &given.assembler, .modern = "--as"},
    {"-asopt", &given.assembler_options, .modern = "--asopt"},
    {"-mask", &given.mask, .modern = "--mask"},
    {"-seed", &given.seed, .modern = "--seed"},
    {"-o", &given.out, .modern = "--out"},
    {"-n", &given.count},
    {"-rand", .flag = &given.is_random},
    {"-bytes", .flag = &given.prints_bytes},
};

static _Noreturn void die_unknown(const char *word) {
    if (g_str_equal(word, "-no-norm"))
        die("-no-norm cannot be honoured: without normalisation, spelling would count as a bug. "
            "Leave it out; the reports show each decoder's own text anyway.");
    g_autoptr(GString) names = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(options); i++)
        g_string_append_printf(names, " %s%s", options[i].name, options[i].text ? "=" : "");
    die("unknown option '%s'. Fleece's command line takes%s, and run's options as --NAME=VALUE. "
        "`teasel --help` lists the commands.",
        word, names->str);
}

static void take_option(const char *word) {
    size_t size = strcspn(word, "=");
    for (size_t i = 0; i < G_N_ELEMENTS(options); i++) {
        if (strlen(options[i].name) != size || strncmp(word, options[i].name, size) != 0)
            continue;
        const char *name = options[i].name;
        const char **text = options[i].text;
        if (!text && word[size])
            die("%s takes no value. Leave out '%s'.", name, word + size);
        if (text && (!word[size] || !word[size + 1]))
            die("%s needs a value. Write %s=VALUE.", name, name);
        if (text && *text)
            die("%s is given twice. Give it once.", name);
        if (text)
            *text = word + size + 1;
        else
            *options[i].flag = true;
        return;
    }
    die_unknown(word);
}

/* Without -rand, -n counts random seeds. `run` takes seeds as a corpus. */
static void write_seeds(const Scratch *file) {
    uint64_t count = option_integer("-n", given.count, 1, MOST_SEEDS, 1);
    uint64_t seed = option_integer("-seed", given.seed, 0, INT64_MAX, 1);
    g_autoptr(GError) error = NULL;
    g_autoptr(Isa) isa = isa_load(given.arch, NULL, &error);
    if (!isa)
        die("%s", error->message);
    Mask mask = {0};
    if (given.mask)
        mask_parse(given.mask, isa->encoding.max_length, &mask, &error);
    die_on(error);
    g_autoptr(GString) lines = g_string_new(NULL);
    for (uint64_t number = 0; number < count; number++) {
        Bytes input = mask_draw(&mask, seed, number, isa->encoding.max_length);
        for (size_t i = 0; i < input.size; i++)
            g_string_append_printf(lines, "%02x%c", input.at[i], i + 1 < input.size ? ' ' : '\n');
    }
    scratch_write(file, lines->str, lines->len);
}

static void add_option(GPtrArray *words, const char *name, const char *value) {
    g_ptr_array_add(words, g_strconcat(name, "=", value, NULL));
}

static void export_as(const char *name, Store *store, const char *path) {
    export_run(export_format_named(name),
               &(Export){.store = store,
                         .decoders = decoder_names_of_summary(store_summary(store)),
                         .path = path});
}

static void write_reports(void) {
    g_autoptr(Store) store = store_open(given.out);
    if (given.prints_bytes)
        export_as("inputs", store, NULL);
    export_as("fleece", store, given.out);
    flush_output();
    const json_t *summary = store_summary(store);
    if (given.count && !given.is_random && !json_count(summary, "inputs") &&
        json_is_true(json_object_get(summary, "complete")))
        note(
            "the run is empty: -n=%s counts random seeds, valid or not, and none was valid. Give a "
            "larger -n, or leave it out to draw seeds until enough decode.",
            given.count);
    else
        note("Fleece's report files are in %s, beginning with all_reports.txt", given.out);
}

int original_main(char **arguments) {
    g_autoptr(GPtrArray) words = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(words, g_strdup("run"));
    for (; *arguments; arguments++) {
        if (g_str_has_prefix(*arguments, "--"))
            g_ptr_array_add(words, g_strdup(*arguments));
        else
            take_option(*arguments);
    }
    if (!given.arch)
        die("-arch= is missing. `teasel list` shows the architectures.");
    given.out = given.out ? given.out : default_folder;
    for (size_t i = 0; i < G_N_ELEMENTS(options); i++)
        if (options[i].modern && *options[i].text)
            add_option(words, options[i].modern, *options[i].text);
    add_option(words, "--strategy", given.is_random ? "random" : "paper");
    Scratch seeds = {0};
    if (given.count && given.is_random) {
        option_integer("-n", given.count, 1, INT64_MAX, 1);
        add_option(words, "--max-inputs", given.count);
    } else if (given.count) {
        seeds = scratch_open();
        write_seeds(&seeds);
        add_option(words, "--corpus", seeds.path);
    }
    g_ptr_array_add(words, NULL);
    int status = run_command.run((int)words->len - 1, (char **)words->pdata);
    scratch_close(&seeds);
    write_reports();
    return status;
}
