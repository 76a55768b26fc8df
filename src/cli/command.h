/* What a command and its options are. Each command is defined in the file of its name. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Exactly one of `flag`, `text` and `list` is set. A table ends with a NULL name.
 *
 * Shells complete a DIR, FILE or PATH, and the values with which `help` ends, if it ends like
 * ": a, b (a remark) or c" or "one of a, b". */
typedef struct Option {
    const char *name;
    const char *value_name;
    const char *help;
    bool *flag;
    const char **text;
    GPtrArray **list; /* made when first needed */
} Option;

typedef struct {
    const char *name;
    const char *usage;
    const char *about;
    const char *examples; /* ARCH and HEX become an architecture and one of its instructions */
    int (*run)(int argc, char **argv);
} Command;

extern const Command list_command;
extern const Command check_command;
extern const Command map_command;
extern const Command learn_command;
extern const Command run_command;
extern const Command show_command;
extern const Command report_command;
extern const Command export_command;
extern const Command diff_command;
extern const Command recheck_command;
extern const Command merge_command;
extern const Command submit_command;
extern const Command add_command;
extern const Command remove_command;

/* Checks the options of `run` as that command would, and runs nothing. */
void run_rehearse(int argc, char **argv);
