#include "cli/help.h"

#include "isa/isa.h"
#include "report/terminal.h"

#include <string.h>

enum { HELP_COLUMN = 28 };

char *help_summary(const Command *command) {
    const char *end = strstr(command->about, ". ");
    return g_strndup(command->about,
                     end ? (size_t)(end - command->about) : strlen(command->about) - 1);
}

char *help_examples(const Command *command) {
    GString *examples = g_string_new(command->examples);
    g_autoptr(GPtrArray) names = isa_shipped_names();
    g_autoptr(Isa) isa = names->len ? isa_load(names->pdata[0], NULL, NULL) : NULL;
    if (isa) {
        g_string_replace(examples, "ARCH", isa->name, 0);
        g_string_replace(examples, "HEX", bytes_hex(&isa->known_bytes).text, 0);
    }
    return g_string_free(examples, FALSE);
}

void help_print_overview(const Command *const *commands, FILE *out) {
    fputs("Teasel finds bugs in instruction decoders.\n\nUsage: teasel COMMAND [OPTION...]\n\n",
          out);
    for (const Command *const *command = commands; *command; command++) {
        g_autofree char *summary = help_summary(*command);
        fprintf(out, "  %-8s%s\n", (*command)->name, summary);
    }
    fputs(
        "\n`teasel COMMAND --help` gives a command's options and examples, and `teasel --version` "
        "the version.\n"
        "The command line of Fleece works too: teasel -arch=A -decoders=A,B -o=DIR\n",
        out);
}

void help_print_command(const Command *command, const GPtrArray *options) {
    printf("Usage: teasel %s %s\n\n", command->name, command->usage);
    print_wrapped(command->about, 0);
    puts(options->len ? "\nOptions:" : "");
    for (size_t i = 0; i < options->len; i++) {
        const Option *option = options->pdata[i];
        int used = printf("  --%s %s", option->name, option->value_name ? option->value_name : "");
        if (used >= HELP_COLUMN)
            printf("\n%*s", HELP_COLUMN, "");
        else
            printf("%*s", HELP_COLUMN - used, "");
        print_wrapped(option->help, HELP_COLUMN);
    }
    g_autofree char *examples = help_examples(command);
    printf("%sExamples:\n%s", options->len ? "\n" : "", examples);
}
