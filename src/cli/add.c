#include "base/error.h"
#include "base/text_file.h"
#include "base/words.h"
#include "builds/registry.h"
#include "cli/options.h"
#include "decode/catalogue.h"
#include "decode/link.h"
#include "report/terminal.h"

#include <errno.h>
#include <string.h>

static const double trial_timeout_seconds = 10;

static struct {
    const char *adapter;
    const char *prefix;
    const char *source;
    const char *compiler;
    const char *compiler_flags;
    const char *linker_flags;
    const char *family;
    const char *arch;
    const char *dialect;
    const char *syntax;
    const char *version;
    const char *processors;
    bool wants_archives;
} given;

static const Option options[] = {
    {"adapter", "A",
     "capstone, gnu, llvm, zydis, xed, dyninst or sleigh; or the path of your own C or C++ adapter",
     .text = &given.adapter},
    {"prefix", "DIR", "where the library is installed, or its build tree", .text = &given.prefix},
    {"static", NULL, "link its archives, even if it has shared libraries",
     .flag = &given.wants_archives},
    {"cc", "COMPILER", "the compiler (default cc); a sanitizer build needs the one that made it",
     .text = &given.compiler},
    {"cflags", "FLAGS", "more flags for compiling and linking", .text = &given.compiler_flags},
    {"ldflags", "FLAGS", "more flags and libraries for linking", .text = &given.linker_flags},
    {"source", "FILE", "your changed copy of the named adapter", .text = &given.source},
    {"family", "DECODER", "the decoder whose tables and spelling your own adapter's library shares",
     .text = &given.family},
    {"dialect", "FILE", "its own dialect, as `learn` writes it", .text = &given.dialect},
    {"syntax", "S", "the syntax that it prints, and so the default where it runs: att or intel",
     .text = &given.syntax},
    {"version", "TEXT", "its version, in place of the one that it gives", .text = &given.version},
    {"processors", "DIR", "where Sleigh's compiled processor files lie, if not below --prefix",
     .text = &given.processors},
    {"arch", "A", "try it on this architecture only (default: on each)", .text = &given.arch},
    {0},
};

typedef enum { FAILED, EXCUSED, PASSED } Showing;

typedef struct {
    CatalogueEntry entry;
    GPtrArray *isas;
    GString *results;
    char *version;
    Showing best;
    const char *best_arch;
} BuildTrial;

/* An adapter for one architecture refuses all the others in the same words. */
static void note_refusal(BuildTrial *trial, const Isa *isa, const char *message) {
    /* A build need not have every architecture, so this should not read as an error. */
    const char *reason = strstr(message, "cannot start: ");
    g_autofree char *ending = g_strconcat(": ", reason ? strchr(reason, ':') + 2 : message, NULL);
    GString *results = trial->results;
    bool repeats = g_str_has_suffix(results->str, ending);
    g_string_truncate(results, results->len - (repeats ? strlen(ending) : 0));
    g_string_append_printf(results, "%s%s%s", repeats ? ", " : "\n  not ", isa->name, ending);
}

static void try_known_instruction(BuildTrial *trial, const Isa *isa) {
    Decoder decoder;
    g_autoptr(GError) problem = NULL;
    if (trial->entry.adapter && !given.arch &&
        !ini_section(isa->file, "decoder", trial->entry.adapter_name))
        return;
    if (!catalogue_prepare(&trial->entry, isa, &decoder, &problem)) {
        note_refusal(trial, isa, problem->message);
        return;
    }
    g_auto(Answers) answers = {0};
    Link *link = link_open(&decoder, trial_timeout_seconds);
    link_decode(link, &isa->known_bytes, 1, &answers);
    link_close(link);
    const Answer *answer = answers.at;
    g_string_append_printf(trial->results, "\n  %-9s %-12s %s", isa->name,
                           bytes_hex(&isa->known_bytes).text,
                           answer->kind == ANSWER_REJECTED ? "rejected" : answer->text);
    bool is_right = answer->length == isa->known_bytes.size;
    if (!is_right)
        g_string_append_printf(trial->results, "; expected '%s', of %u bytes", isa->known_text,
                               isa->known_bytes.size);
    /* A user's own decoder may be too young to know the instruction. */
    bool is_excused = !trial->entry.adapter && answer->kind == ANSWER_REJECTED;
    Showing showing = is_excused ? EXCUSED : FAILED;
    showing = is_right ? PASSED : showing;
    if (showing > trial->best) {
        g_free(trial->version);
        trial->version = g_steal_pointer(&decoder.version);
        trial->best = showing;
        trial->best_arch = isa->name;
    }
    decoder_clear(&decoder);
}

static bool try_worker(const char *worker, void *context, GError **error) {
    BuildTrial *trial = context;
    trial->entry.worker = worker;
    for (size_t i = 0; i < trial->isas->len; i++)
        try_known_instruction(trial, trial->isas->pdata[i]);
    return trial->version ||
           fail(error,
                "'%s' builds, but decodes no known instruction, so it was not added. Check "
                "that its headers and library belong together.%s",
                trial->entry.name, trial->results->str);
}

/* In the syntax to which the build is bound, where the architecture has that. */
static Isa *load_for_trial(const char *name, const char *syntax) {
    g_autoptr(GError) error = NULL;
    Isa *isa = syntax ? isa_load(name, syntax, NULL) : NULL;
    isa = isa ? isa : isa_load(name, NULL, &error);
    die_on(error);
    return isa;
}

static void check_spelling(const Recipe *recipe, const GPtrArray *isas) {
    g_autoptr(GError) error = NULL;
    const Isa *fitting = NULL;
    for (size_t i = isas->len; i-- > 0;) {
        const Isa *isa = isas->pdata[i];
        fitting = !recipe->syntax || g_strcmp0(isa->syntax, recipe->syntax) == 0 ? isa : fitting;
    }
    if (!fitting)
        die("no architecture has the syntax '%s'. For x86, give att or intel.", recipe->syntax);
    g_autoptr(IniFile) file = ini_file_new();
    g_autoptr(Dialect) steps G_GNUC_UNUSED =
        recipe->dialect_file && ini_file_read(file, recipe->dialect_file, NULL, &error)
            ? dialect_of_file(fitting, g_steal_pointer(&file), &error)
            : NULL;
    die_on(error);
}

static GPtrArray *architectures_to_try(const char *syntax) {
    g_autoptr(GPtrArray) names = isa_shipped_names();
    GPtrArray *isas = g_ptr_array_new_with_free_func((GDestroyNotify)isa_free);
    for (size_t i = 0; i < (given.arch ? 1 : names->len); i++)
        g_ptr_array_add(isas, load_for_trial(given.arch ? given.arch : names->pdata[i], syntax));
    return isas;
}

static void check_name(const Catalogue *catalogue, const char *name) {
    g_autoptr(GError) error = NULL;
    decoder_check_name(name, &error);
    die_on(error);
    const CatalogueEntry *other = catalogue_find(catalogue, name, NULL);
    if (other && !other->recipe && (other->worker || !g_str_equal(name, given.adapter)))
        die("'%s' is the name of one of Teasel's own decoders. Choose another, such as my-%s.",
            name, name);
}

static void choose_adapter(const Catalogue *catalogue, Recipe *recipe) {
    const char *source = given.source;
    if (ini_section(catalogue->adapters, "adapter", given.adapter)) {
        option_require(&add_command, "prefix", given.prefix);
        recipe->adapter = g_strdup(given.adapter);
    } else if (strpbrk(given.adapter, "./") && !source) {
        source = given.adapter;
    } else {
        g_autoptr(GString) names = g_string_new(NULL);
        for (size_t i = 0; i < catalogue->adapters->sections->len; i++)
            g_string_append_printf(names, "%s, ",
                                   ((IniSection *)catalogue->adapters->sections->pdata[i])->name);
        die("unknown adapter '%s'. Choose from %sor give the path of your own, without --source.",
            given.adapter, names->str);
    }
    if (source && !g_file_test(source, G_FILE_TEST_IS_REGULAR))
        die("there is no file %s. Give the path of the adapter's C or C++ source.", source);
    recipe->source = source ? g_canonicalize_filename(source, NULL) : NULL;
}

static Recipe *read_recipe(const Catalogue *catalogue, const char *name) {
    Recipe *recipe = g_new(Recipe, 1);
    *recipe = (Recipe){
        .name = g_strdup(name),
        .prefix = given.prefix ? g_canonicalize_filename(given.prefix, NULL) : NULL,
        .compiler = g_strdup(given.compiler),
        .compiler_flags = g_strdup(given.compiler_flags),
        .linker_flags = g_strdup(given.linker_flags),
        .directory = g_get_current_dir(),
        .dialect_file = given.dialect ? g_canonicalize_filename(given.dialect, NULL) : NULL,
        .syntax = g_strdup(given.syntax),
        .version = g_strdup(given.version),
        .processors = given.processors ? g_canonicalize_filename(given.processors, NULL) : NULL,
        .wants_archives = given.wants_archives,
    };
    choose_adapter(catalogue, recipe);
    if (recipe->version)
        text_make_printable(recipe->version, strlen(recipe->version));
    g_autoptr(GError) error = NULL;
    const CatalogueEntry *kin =
        given.family ? catalogue_find(catalogue, given.family, &error) : NULL;
    die_on(error);
    recipe->family = kin ? g_strdup(kin->family) : NULL;
    recipe->dialect = kin && !recipe->adapter ? g_strdup(kin->dialect) : NULL;
    return recipe;
}

static void print_next_step(const BuildTrial *trial) {
    g_autofree char *program = shell_word(program_invocation_name);
    g_autofree char *arch = shell_word(given.arch ? given.arch : trial->best_arch);
    printf("Added %s, version %s:%s\n\nNext:\n  %s run --arch %s --blame %s\n", trial->entry.name,
           trial->version, trial->results->str, program, arch, trial->entry.name);
}

static int add(int argc, char **argv) {
    char **operands =
        options_parse(&add_command, (const Option *[]){options, NULL}, argc, argv, 1, 1);
    option_require(&add_command, "adapter", given.adapter);
    g_autoptr(GError) error = NULL;
    g_autoptr(Catalogue) catalogue = catalogue_load(&error);
    die_on(error);
    check_name(catalogue, operands[0]);
    g_autoptr(Recipe) recipe = read_recipe(catalogue, operands[0]);
    CatalogueEntry entry = catalogue_entry_of(catalogue, recipe);
    g_autoptr(GPtrArray) isas =
        architectures_to_try(given.syntax ? given.syntax : ini_value(entry.adapter, "syntax"));
    check_spelling(recipe, isas);
    g_autoptr(GString) results = g_string_new(NULL);
    BuildTrial trial = {entry, isas, results};
    registry_add(recipe, trial.entry.adapter, try_worker, &trial, &error);
    die_on(error);
    print_next_step(&trial);
    g_free(trial.version);
    return 0;
}

const Command add_command = {
    .name = "add",
    .usage = "NAME --adapter A --prefix DIR [OPTION...]",
    .about =
        "Register your own build of a decoder. Teasel compiles a worker against it, tries that "
        "on known instructions, and rebuilds it whenever the library changes. It runs when "
        "--decoders or --blame names it.",
    .examples = "  teasel add capstone6 --adapter capstone --prefix /opt/capstone\n"
                "  teasel add trunk --adapter llvm --prefix ~/llvm-project/build\n"
                "  teasel add mine --adapter ./adapter.c --prefix ~/mine --ldflags -lmine\n",
    .run = add,
};
