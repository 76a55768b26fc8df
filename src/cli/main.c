#include "base/error.h"
#include "base/paths.h"
#include "base/process.h"
#include "cli/commands.h"
#include "cli/completion.h"
#include "cli/help.h"
#include "cli/man.h"
#include "cli/options.h"
#include "cli/original.h"

#include <malloc.h>
#include <stdio.h>
#include <sys/resource.h>

static const Command *require_command(const char *name) {
    const Command *command = command_named(name);
    if (!command)
        die("unknown %s '%s'. `teasel --help` lists the commands.",
            *name == '-' ? "option" : "command", name);
    return command;
}

static void prepare_process(void) {
    process_prepare_self();
    /* Each job holds three files for each decoder. */
    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) == 0) {
        files.rlim_cur = MIN(files.rlim_max, MAX(files.rlim_cur, 1 << 16));
        setrlimit(RLIMIT_NOFILE, &files);
    }
    /* Batches come and go all the time; mapping each anew costs more than filling it. */
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 256 << 20);
}

static int dispatch(int argc, char **argv) {
    const char *word = argv[1];
    if (g_str_equal(word, "--version")) {
        puts("teasel " TEASEL_VERSION);
        return 0;
    }
    paths_init(argv[0]);
    if (g_strv_contains((const char *[]){"help", "--help", "-help", "-h", NULL}, word)) {
        if (argc > 2)
            options_show_to(help_print_command, require_command(argv[2]));
        help_print_overview(commands, stdout);
        return 0;
    }
    /* These two are for the files in packaging/. */
    if (g_str_equal(word, "--man"))
        return man_print_commands();
    if (g_str_equal(word, "--complete"))
        return completion_print(argv + 2);
    prepare_process();
    if (word[0] == '-' && word[1] != '-')
        return original_main(argv + 1);
    return require_command(word)->run(argc - 1, argv + 1);
}

int main(int argc, char **argv) {
    if (argc < 2) {
        help_print_overview(commands, stderr);
        return EXIT_TROUBLE;
    }
    return status_after_output(dispatch(argc, argv));
}
