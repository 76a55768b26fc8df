#include "base/error.h"
#include "cli/export_formats.h"
#include "cli/options.h"
#include "report/cause_lookup.h"

static struct {
    const char *format;
    const char *cause;
    const char *out;
} given;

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
    const ExportFormat *format = export_format_named(given.format);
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
