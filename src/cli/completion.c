#include "cli/completion.h"

#include "base/words.h"
#include "cli/commands.h"
#include "cli/help.h"
#include "cli/options.h"
#include "decode/catalogue.h"

#include <string.h>

static struct {
    const char *previous;
    const char *last;
    const char *rest; /* the end of `last` that a candidate replaces */
} typed;

static void begin_answer(const char *kind) {
    printf("%s\n%.*s\n", kind, (int)(typed.rest - typed.last), typed.last);
}

static void offer(const char *word, const char *help) {
    if (g_str_has_prefix(word, typed.rest))
        printf("%s%s%s\n", word, help ? "\t" : "", help ? help : "");
}

static void offer_all(const GPtrArray *words) {
    for (size_t i = 0; i < words->len; i++)
        offer(words->pdata[i], NULL);
}

static void offer_commands(void) {
    for (const Command *const *command = commands; *command; command++) {
        g_autofree char *summary = help_summary(*command);
        offer((*command)->name, summary);
    }
}

static void offer_architectures(void) {
    g_autoptr(GPtrArray) names = isa_shipped_names();
    offer_all(names);
}

static void offer_decoders(void) {
    g_autoptr(Catalogue) catalogue = catalogue_load(NULL);
    for (size_t i = 0; catalogue && i < catalogue->entries->len; i++) {
        const CatalogueEntry *entry = catalogue->entries->pdata[i];
        if (!entry->worker)
            continue;
        offer(entry->name, NULL);
        if (entry->is_default && !g_str_equal(entry->name, entry->adapter_name))
            offer(entry->adapter_name, NULL);
    }
}

static void offer_adapters(void) {
    g_autoptr(Catalogue) catalogue = catalogue_load(NULL);
    for (size_t i = 0; catalogue && i < catalogue->adapters->sections->len; i++) {
        const IniSection *adapter = catalogue->adapters->sections->pdata[i];
        offer(adapter->name, ini_value(adapter, "title"));
    }
}

static void offer_values_in_help(const char *help) {
    g_autoptr(GRegex) remark = g_regex_new(" \\([^)]*\\)", 0, 0, NULL);
    g_autofree char *bare = g_regex_replace_literal(remark, help, -1, 0, "", 0, NULL);
    g_auto(GStrv) parts =
        g_regex_split_simple("(?::|one of) ([\\w-]+(?:(?:,| or) [\\w-]+)+)$", bare, 0, 0);
    g_auto(GStrv) values = split_at(g_strv_length(parts) > 1 ? parts[1] : NULL, ", ");
    for (char **value = values; *value; value++)
        if (!g_str_equal(*value, "or"))
            offer(*value, NULL);
}

static void complete_value(const Option *option) {
    /* Values that depend on the machine. */
    static const struct {
        const char *option;
        void (*offer)(void);
    } suppliers[] = {
        {"arch", offer_architectures}, {"adapter", offer_adapters}, {"decoder", offer_decoders},
        {"decoders", offer_decoders},  {"blame", offer_decoders},   {"family", offer_decoders},
        {"previous", offer_decoders},
    };
    bool is_folder = g_str_equal(option->value_name, "DIR");
    if (is_folder || g_str_equal(option->value_name, "FILE") ||
        g_str_equal(option->value_name, "PATH") || strchr(typed.rest, '/')) {
        begin_answer(is_folder ? "folders" : "files");
        return;
    }
    const char *comma = strrchr(typed.rest, ',');
    typed.rest = comma && strchr(option->value_name, ',') ? comma + 1 : typed.rest;
    begin_answer("words");
    for (size_t i = 0; i < G_N_ELEMENTS(suppliers); i++)
        if (g_str_equal(suppliers[i].option, option->name))
            suppliers[i].offer();
    offer_values_in_help(option->help);
}

/* The option whose value is being typed, or NULL. */
static const Option *option_awaiting_value(const GPtrArray *options) {
    for (size_t i = 0; i < options->len; i++) {
        const Option *option = options->pdata[i];
        g_autofree char *alone = g_strconcat("--", option->name, NULL);
        g_autofree char *joined = g_strconcat(alone, "=", NULL);
        if (!option->flag && g_str_equal(typed.previous, alone))
            return option;
        if (!option->flag && g_str_has_prefix(typed.last, joined)) {
            typed.rest += strlen(joined);
            return option;
        }
    }
    return NULL;
}

static void offer_options(const GPtrArray *options) {
    for (size_t i = 0; i < options->len; i++) {
        const Option *option = options->pdata[i];
        g_autofree char *word = g_strconcat("--", option->name, NULL);
        offer(word, option->help);
    }
    offer("--help", "print the options and examples");
}

static void complete_in_command(const Command *command, const GPtrArray *options) {
    const Option *option = option_awaiting_value(options);
    bool is_operand = typed.last[0] != '-';
    if (option) {
        complete_value(option);
    } else if (is_operand && g_regex_match_simple("^\\w*DIR|DIR\\.\\.\\.", command->usage, 0, 0)) {
        begin_answer("folders");
    } else if (is_operand && command == &remove_command) {
        g_autoptr(GPtrArray) builds = recipe_names();
        begin_answer("words");
        offer_all(builds);
    } else {
        begin_answer("words");
        offer_options(options);
    }
}

int completion_print(char **words) {
    guint count = g_strv_length(words);
    typed.previous = count > 1 ? words[count - 2] : "";
    typed.rest = typed.last = count ? words[count - 1] : "";
    const Command *command = count > 1 ? command_named(words[0]) : NULL;
    for (guint i = 1; i + 1 < count; i++)
        if (command == &submit_command && g_str_equal(words[i], "--"))
            command = &run_command;
    if (command)
        options_show_to(complete_in_command, command);
    begin_answer("words");
    if (count < 2 || (count == 2 && g_str_equal(words[0], "help")))
        offer_commands();
    if (count < 2 && typed.last[0] == '-') {
        offer("--help", "list the commands");
        offer("--version", "print the version");
    }
    return 0;
}
