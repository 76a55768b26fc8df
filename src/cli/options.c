#include "cli/options.h"

#include "base/error.h"
#include "cli/help.h"

#include <getopt.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_OPTION = 256 };

static OptionsReader waiting_reader;

void options_show_to(OptionsReader reader, const Command *command) {
    waiting_reader = reader;
    exit(command->run(1, (char *[]){(char *)command->name, NULL}));
}

static _Noreturn void hand_over(OptionsReader reader, const Command *command,
                                const GPtrArray *options) {
    reader(command, options);
    exit(status_after_output(0));
}

static void take_option(const Option *option, char *value) {
    if (value && !*value)
        die("--%s has an empty value. Give it %s.", option->name, option->value_name);
    if (option->flag) {
        *option->flag = true;
    } else if (option->text) {
        if (*option->text && g_strcmp0(*option->text, value) != 0)
            die("--%s is given twice, as '%s' and '%s'. Give it once.", option->name, *option->text,
                value);
        *option->text = value;
    } else {
        if (!*option->list)
            *option->list = g_ptr_array_new();
        g_ptr_array_add(*option->list, value);
    }
}

static _Noreturn void die_unknown(const Command *command, const char *word) {
    die("unknown option '%s'. `teasel %s --help` lists the options.", word, command->name);
}

/* getopt takes any unique start of a name, which a later option could make ambiguous. */
static void refuse_abbreviation(const Command *command, const Option *option, char **argv) {
    const char *word = argv[optind - (optarg && optarg == argv[optind - 1] ? 2 : 1)];
    if (strcspn(word + 2, "=") != strlen(option->name))
        die_unknown(command, word);
}

static GArray *getopt_table(const GPtrArray *options) {
    GArray *table = g_array_new(TRUE, TRUE, sizeof(struct option));
    g_array_append_vals(table, &(struct option){"help", no_argument, NULL, 'h'}, 1);
    for (size_t i = 0; i < options->len; i++) {
        const Option *option = options->pdata[i];
        struct option entry = {option->name, option->flag ? no_argument : required_argument, NULL,
                               FIRST_OPTION + (int)i};
        g_array_append_val(table, entry);
    }
    return table;
}

char **options_parse(const Command *command, const Option *const *tables, int argc, char **argv,
                     int fewest, int most) {
    g_autoptr(GPtrArray) options = g_ptr_array_new();
    for (; *tables; tables++)
        for (const Option *option = *tables; option->name; option++)
            g_ptr_array_add(options, (void *)option);
    if (waiting_reader)
        hand_over(waiting_reader, command, options);
    g_autoptr(GArray) table = getopt_table(options);
    for (int code = 0;
         (code = getopt_long(argc, argv, ":h", (struct option *)table->data, NULL)) != -1;) {
        if (code == 'h')
            hand_over(help_print_command, command, options);
        if (code == ':')
            die("%s needs a value. `teasel %s --help` says which.", argv[optind - 1],
                command->name);
        if (code < FIRST_OPTION)
            die_unknown(command, optopt && optopt < FIRST_OPTION ? (char[]){'-', (char)optopt, '\0'}
                                                                 : argv[optind - 1]);
        refuse_abbreviation(command, options->pdata[code - FIRST_OPTION], argv);
        take_option(options->pdata[code - FIRST_OPTION], optarg);
    }
    if (argc - optind < fewest)
        die("an argument is missing. Usage: teasel %s %s", command->name, command->usage);
    if (argc - optind > most)
        die("unexpected argument '%s'. Usage: teasel %s %s", argv[optind + most], command->name,
            command->usage);
    return argv + optind;
}

uint64_t option_integer(const char *name, const char *value, uint64_t least, uint64_t most,
                        uint64_t fallback) {
    guint64 number = fallback;
    if (value && !g_ascii_string_to_unsigned(value, 10, least, most, &number, NULL))
        die("%s is '%s'. Give a whole number from %" PRIu64 " to %" PRIu64 ".", name, value, least,
            most);
    return number;
}

double option_seconds(const char *name, const char *value, double fallback) {
    static const double longest = 1e9;
    if (!value)
        return fallback;
    char *end = NULL;
    double seconds = g_ascii_strtod(value, &end);
    if (*end || !(seconds > 0 && seconds <= longest))
        die("%s is '%s'. Give a number of seconds above 0.", name, value);
    return seconds;
}

void option_require(const Command *command, const char *name, const char *value) {
    if (!value)
        die("--%s is missing. Usage: teasel %s %s", name, command->name, command->usage);
}

int status_after_output(int status) {
    int error = flush_output();
    if (error)
        die("cannot write to standard output: %s", g_strerror(error));
    return status;
}
