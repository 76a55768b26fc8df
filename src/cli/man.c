#include "cli/man.h"

#include "base/error.h"
#include "cli/commands.h"
#include "cli/help.h"
#include "cli/options.h"

#include <sys/wait.h>
#include <unistd.h>

/* Left alone, roff would print typographic dashes and quotes, which no shell takes. */
static void print_text(const char *start, const char *text, const char *end) {
    static const char *const escapes[][2] = {
        {"\\", "\\e"},  {"-", "\\-"},   {"'", "\\(aq"},    {"`", "\\(ga"},
        {"~", "\\(ti"}, {"^", "\\(ha"}, {"\n.", "\n\\&."},
    };
    g_autoptr(GString) escaped = g_string_new(text);
    for (size_t i = 0; i < G_N_ELEMENTS(escapes); i++)
        g_string_replace(escaped, escapes[i][0], escapes[i][1], 0);
    printf("%s%s%s", start, escaped->str, end);
}

static void print_command(const Command *command, const GPtrArray *options) {
    printf(".SS %s\n.B teasel %s\n", command->name, command->name);
    print_text("\\&", command->usage, "\n.PP\n");
    print_text("\\&", command->about, "\n");
    for (size_t i = 0; i < options->len; i++) {
        const Option *option = options->pdata[i];
        print_text(".TP\n\\fB\\-\\-", option->name, "\\fR");
        if (option->value_name)
            print_text(" \\fI", option->value_name, "\\fR");
        print_text("\n\\&", option->help, "\n");
    }
    g_autofree char *examples = help_examples(command);
    print_text(".PP\nExamples:\n.PP\n.EX\n", examples, ".EE\n");
}

int man_print_commands(void) {
    for (const Command *const *command = commands; *command; command++) {
        pid_t child = fork();
        if (child == 0)
            options_show_to(print_command, *command);
        int status = 0;
        if (child < 0 || waitpid(child, &status, 0) < 0 || status != 0)
            die("cannot describe the command %s.", (*command)->name);
    }
    return 0;
}
