#include "cli/commands.h"

const Command *const commands[] = {
    &list_command,  &check_command,  &map_command,    &learn_command,   &run_command,
    &show_command,  &report_command, &export_command, &recheck_command, &diff_command,
    &merge_command, &submit_command, &add_command,    &remove_command,  NULL,
};

const Command *command_named(const char *name) {
    const Command *const *command = commands;
    while (*command && !g_str_equal((*command)->name, name))
        command++;
    return *command;
}
