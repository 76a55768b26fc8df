#include "report/export.h"

#include "base/error.h"
#include "cli/commands.h"
#include "report/cause_lookup.h"

static struct {
    const char *format;
    const char *cause;
    const char *out;
} given;

static char *describe_formats(const char *start) {
    GString *text = g_string_new(start);
    for (const ExportFormat *format = export_formats; format->name; format++)
        g_string_append_printf(text, "\n  %-10s%s", format->name, format->about);
    return g_string_free(text, FALSE);
}

static const ExportFormat *format_named(const char *name) {
    for (const ExportFormat *format = export_formats; format->name; format++)
        if (g_strcmp0(format->name, name) == 0)
            return format;
    g_autofree char *choices = describe_formats("Choose one of:");
    if (name)
        die("unknown format '%s'. %s", name, choices);
    die("--format is missing. %s", choices);
}

static int export(int argc, char **argv) {
    g_autoptr(GString) format_help = g_string_new("one of");
    for (const ExportFormat *format = export_formats; format->name; format++)
        g_string_append_printf(format_help, "%s %s", format == export_formats ? "" : ",",
                               format->name);
    const Option options[] = {
        {"format", "F", format_help->str, .text = &given.format},
        {"cause", "ID", "only this cause; the start of its id is enough", .text = &given.cause},
        {"out", "PATH", "write here, and not to standard output", .text = &given.out},
        {0},
    };
    char **operands =
        options_parse(&export_command, (const Option *[]){options, NULL}, argc, argv, 1, 1);
    const ExportFormat *format = format_named(given.format);
    if (given.cause && !format->takes_cause)
        die("the format %s covers a whole run. Leave out --cause.", format->name);
    g_autoptr(Store) store = store_open(operands[0]);
    g_autoptr(json_t) cause = given.cause ? cause_lookup(store, given.cause) : NULL;
    export_run(format,
               &(Export){store, decoder_names_of_summary(store_summary(store)), given.out, cause});
    return 0;
}

const Command export_command = {
    .name = "export",
    .usage = "DIR --format F [--cause ID] [--out PATH]",
    .about = "Write a run's results in another format.",
    .examples = "  teasel export my-run --format findings\n"
                "  teasel export my-run --format markdown --cause 9f2c\n"
                "  teasel export my-run --format llvm-lit --out test.txt\n"
                "  teasel export my-run --format fleece --out reports\n",
    .run = export,
};
