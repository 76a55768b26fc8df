#include "base/error.h"
#include "base/paths.h"
#include "cli/commands.h"
#include "cli/original.h"

#include <errno.h>
#include <malloc.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>

static const Command *const commands[] = {
    &list_command,  &check_command,  &map_command,    &run_command,
    &show_command,  &report_command, &export_command, &diff_command,
    &merge_command, &submit_command, &add_command,    &remove_command,
};

static void print_usage(FILE *out) {
    fputs("Teasel finds bugs in instruction decoders.\n\nUsage: teasel COMMAND [OPTION...]\n\n",
          out);
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        fprintf(out, "  %-8s%.*s\n", commands[i]->name, (int)strcspn(commands[i]->about, "."),
                commands[i]->about);
    fputs("\n`teasel COMMAND --help` gives a command's options and examples.\n"
          "The command line of Fleece works too: teasel -arch=A -decoders=A,B -o=DIR\n",
          out);
}

static const Command *command_named(const char *name) {
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        if (g_str_equal(commands[i]->name, name))
            return commands[i];
    die("unknown %s '%s'. `teasel --help` lists the commands.", *name == '-' ? "option" : "command",
        name);
}

static void prepare_process(void) {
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
    if (g_str_equal(word, "help") && argc > 2)
        return command_named(argv[2])->run(2, (char *[]){argv[2], "--help", NULL});
    if (g_str_equal(word, "--help") || g_str_equal(word, "-h") || g_str_equal(word, "-help") ||
        g_str_equal(word, "help")) {
        print_usage(stdout);
        return 0;
    }
    paths_init(argv[0]);
    prepare_process();
    if (word[0] == '-' && word[1] != '-')
        return original_main(argv + 1);
    return command_named(word)->run(argc - 1, argv + 1);
}

int main(int argc, char **argv) {
    if (argc < 2) {
        print_usage(stderr);
        return EXIT_TROUBLE;
    }
    int status = dispatch(argc, argv);
    if (fflush(stdout) != 0 || ferror(stdout))
        die("cannot write to standard output: %s", g_strerror(errno));
    return status;
}
