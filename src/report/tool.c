#include "report/tool.h"

#include "base/error.h"
#include "base/ini_file.h"
#include "base/paths.h"
#include "base/words.h"
#include "worker/external_request.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const IniFile *tools_file(void) {
    static const IniSchema schemas[] = {
        {"tool", "",
         "adapter since setting project program command flags as-options rejection test-arch "
         "test-options spells-like takes details tests-details"},
        {"words", "", NULL},
        {NULL, NULL, NULL},
    };
    static IniFile *file;
    if (!file) {
        file = ini_file_new();
        g_autofree char *path = data_path("report", "tools.ini", NULL);
        g_autoptr(GError) error = NULL;
        if (!ini_file_read(file, path, NULL, &error) || !ini_file_check(file, schemas, &error))
            die_on(error);
    }
    return file;
}

const char *tool_setting(const json_t *decoder, const char *key) {
    const json_t *settings = json_object_get(decoder, "settings");
    size_t size = strlen(key);
    for (size_t i = 0; i < json_array_size(settings); i++) {
        const char *setting = json_string_value(json_array_get(settings, i));
        if (setting && strncmp(setting, key, size) == 0 && setting[size] == '=')
            return setting + size + 1;
    }
    return NULL;
}

static long major_version(const json_t *decoder) {
    return strtol(json_text(decoder, "version"), NULL, 10);
}

static bool has_setting(const json_t *decoder, const char *pattern) {
    const json_t *settings = json_object_get(decoder, "settings");
    for (size_t i = 0; i < json_array_size(settings); i++)
        if (g_regex_match_simple(pattern, json_string_value(json_array_get(settings, i)), 0, 0))
            return true;
    return false;
}

static bool section_fits(const IniSection *section, const json_t *decoder) {
    const char *adapter = ini_value(section, "adapter");
    const char *since = ini_value(section, "since");
    const char *setting = ini_value(section, "setting");
    return g_str_equal(section->kind, "tool") &&
           (!adapter || g_str_equal(adapter, json_text(decoder, "adapter"))) &&
           (!since || major_version(decoder) >= strtol(since, NULL, 10)) &&
           (!setting || has_setting(decoder, setting));
}

const char *tool_value(const json_t *decoder, const char *key) {
    const GPtrArray *sections = tools_file()->sections;
    for (size_t i = sections->len; i-- > 0;)
        if (ini_value(sections->pdata[i], key) && section_fits(sections->pdata[i], decoder))
            return ini_value(sections->pdata[i], key);
    return NULL;
}

bool tool_takes(const json_t *decoder, const Input *input) {
    const char *takes = tool_value(decoder, "takes");
    return (!input->address || words_include(takes, "address")) &&
           (!input->after.size || words_include(takes, "context"));
}

uint64_t code_start(const json_t *summary, const Input *input) {
    uint64_t bits = json_count(summary, "address_bits");
    uint64_t start = input->address - input->after.size;
    return bits && bits < 64 ? start & ((UINT64_C(1) << bits) - 1) : start;
}

char *code_listed(const Input *input, const char *each, const char *between) {
    GString *list = g_string_new(NULL);
    size_t before = input->after.size;
    for (size_t i = 0; i < before + input->bytes.size; i++) {
        g_string_append(list, i ? between : "");
        g_string_append_printf(list, each,
                               i < before ? input->after.at[i] : input->bytes.at[i - before]);
    }
    return g_string_free(list, FALSE);
}

/* Where several releases are installed, the plain name may well be another's. */
static char *program_of(const json_t *decoder) {
    const char *program = tool_value(decoder, "program");
    g_autofree char *packaged =
        g_strdup_printf("%s-%ld", json_text(decoder, "adapter"), major_version(decoder));
    if (!program || !g_str_has_prefix(packaged, json_text(decoder, "name")))
        return g_strdup(program);
    g_autofree char *numbered = g_strdup_printf("%s-%ld", program, major_version(decoder));
    g_autofree char *path = g_find_program_in_path(numbered);
    return g_strdup(path ? numbered : program);
}

/* Reads "SETTING SETTING=TABLE". The key is all their words between dashes, each setting's sorted.
 */
static char *mode_named(const json_t *decoder, const char *name) {
    g_autofree char *list = g_strndup(name, strcspn(name, "="));
    g_auto(GStrv) settings = split_words(list);
    g_autoptr(GString) key = g_string_new(NULL);
    for (char **setting = settings; *setting; setting++) {
        g_auto(GStrv) words = split_at(tool_setting(decoder, *setting), ", \t\r\n");
        qsort((void *)words, g_strv_length(words), sizeof *words, compare_versioned_names);
        for (char **word = words; *word; word++)
            g_string_append_printf(key, "%s%s", key->len ? "-" : "", *word);
    }
    return g_strdup(ini_value(ini_section(tools_file(), "words", strchr(name, '=') + 1), key->str));
}

/* Reads SETTING, SETTING:TABLE, SETTING#START or SETTING^START, and joins the words with commas.
 * SETTING! is taken as it stands. */
static char *setting_words(const json_t *decoder, const char *name) {
    size_t size = strcspn(name, ":#^!");
    g_autofree char *key = g_strndup(name, size);
    if (name[size] == '!')
        return g_strdup(tool_setting(decoder, key));
    g_auto(GStrv) words = split_at(tool_setting(decoder, key), ", \t\r\n");
    g_autoptr(GString) joined = g_string_new(NULL);
    for (char **next = words; *next; next++) {
        const char *word = *next;
        g_autofree char *upper = g_ascii_strup(word, -1);
        g_autofree char *constant = g_strconcat(name + size + !!name[size], upper, NULL);
        if (name[size] == '^')
            word = constant;
        else if (name[size] == ':')
            word = ini_value(ini_section(tools_file(), "words", name + size + 1), word);
        else if (name[size] == '#' && g_str_has_prefix(word, name + size + 1))
            word += strlen(name + size + 1);
        if (word)
            g_string_append_printf(joined, "%s%s", joined->len ? "," : "", word);
    }
    return joined->len ? g_strdup(joined->str) : NULL;
}

static json_t *string_taken(char *text) {
    g_autofree char *taken = text;
    return json_string(taken);
}

static void append_option(GString *words, const char *option, const char *value) {
    g_autofree char *quoted = value ? shell_word(value) : NULL;
    g_string_append_printf(words, "%s--%s%s%s", words->len ? " " : "", option, value ? " " : "",
                           value ? quoted : "");
}

/* The run's options that bear on a verdict, but for --blame. They name the default decoders too. */
static char *setup_words(const json_t *summary) {
    json_t *setup = json_object_get(summary, "setup");
    GString *words = g_string_new(NULL);
    const char *option = NULL;
    const json_t *value = NULL;
    json_object_foreach(setup, option, value) {
        if (words_include("folder blame", option))
            continue;
        if (!json_is_array(value))
            append_option(words, option, json_string_value(value));
        for (size_t i = 0; i < json_array_size(value); i++)
            append_option(words, option, json_string_value(json_array_get(value, i)));
    }
    const json_t *decoders = json_object_get(summary, "decoders");
    g_autoptr(GString) names = g_string_new(NULL);
    for (size_t d = 0; d < json_array_size(decoders); d++) {
        const json_t *decoder = json_array_get(decoders, d);
        if (!g_str_equal(json_text(decoder, "adapter"), "external"))
            g_string_append_printf(names, "%s%s", names->len ? "," : "",
                                   json_text(decoder, "name"));
    }
    if (names->len && !json_object_get(setup, "decoders"))
        append_option(words, "decoders", names->str);
    return g_string_free(words, FALSE);
}

/* What a template can say about an input, by name; null for what it lacks. */
static json_t *input_values(const json_t *summary, const Input *input) {
    static const char *const spellings[][3] = {{"hex", "%02x", ""},
                                               {"numbers", "0x%02x", " "},
                                               {"list", "0x%02x", ","},
                                               {"octal", "\\%03o", ""}};
    json_t *values =
        json_pack("{ss sn sn sn}", "bytes", bytes_hex(&input->bytes).text, "at", "after", "start");
    json_set_placement(values, input);
    json_object_set_new(values, "set-up", string_taken(setup_words(summary)));
    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++)
        json_object_set_new(values, spellings[i][0],
                            string_taken(code_listed(input, spellings[i][1], spellings[i][2])));
    if (code_start(summary, input))
        json_object_set_new(values, "start",
                            json_sprintf("0x%" PRIx64, code_start(summary, input)));
    g_autoptr(GString) request = external_request_append(g_string_new(NULL), input);
    json_object_set_new(values, "request", json_string(request->str));
    return values;
}

static char *plain_value(const json_t *decoder, const json_t *values, const char *name) {
    if (json_object_get(values, name))
        return g_strdup(json_string_value(json_object_get(values, name)));
    if (g_str_equal(name, "name"))
        return g_strdup(json_text(decoder, "name"));
    if (strchr(name, '='))
        return mode_named(decoder, name);
    return g_str_equal(name, "program") ? program_of(decoder) : setting_words(decoder, name);
}

/* A command may name these keys, whose own templates then stand in their place. */
static GString *with_parts(const json_t *decoder, const char *template) {
    static const char *const parts[] = {"flags", "as-options"};
    GString *whole = g_string_new(template);
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        g_autofree char *mark = g_strdup_printf("{%s}", parts[i]);
        if (tool_value(decoder, parts[i]))
            g_string_replace(whole, mark, tool_value(decoder, parts[i]), 0);
    }
    return whole;
}

static char *fill(const json_t *decoder, const json_t *values, const char *template) {
    g_autoptr(GString) whole = with_parts(decoder, template);
    g_autoptr(GString) result = g_string_new(NULL);
    gssize optional_from = -1;
    bool lacks_value = false;
    for (const char *next = whole->str; *next; next++) {
        if (*next == '[') {
            optional_from = (gssize)result->len;
        } else if (*next == ']') {
            if (lacks_value)
                g_string_truncate(result, (gsize)optional_from);
            optional_from = -1;
            lacks_value = false;
        } else if (*next == '{' && strchr(next, '}')) {
            g_autofree char *name = g_strndup(next + 1, strcspn(next + 1, "}"));
            g_autofree char *value = plain_value(decoder, values, name);
            if (!value && optional_from < 0)
                return NULL;
            bool is_quoted = g_str_equal(name, "set-up");
            g_autofree char *quoted =
                !value || is_quoted ? g_strdup(value ? value : "") : shell_word(value);
            g_string_append(result, quoted);
            lacks_value |= !value;
            next = strchr(next, '}');
        } else {
            g_string_append_c(result, *next);
        }
    }
    return g_strdup(result->str);
}

char *tool_words(const json_t *decoder, const char *key) {
    const char *template = tool_value(decoder, key);
    return template ? fill(decoder, NULL, template) : NULL;
}

char *tool_command(const json_t *summary, const json_t *decoder, const Input *input,
                   bool shows_details) {
    g_autoptr(json_t) values = input_values(summary, input);
    const char *template = tool_value(decoder, "command");
    const char *flag = shows_details ? tool_value(decoder, "details") : NULL;
    json_object_set_new(values, "details", flag && *flag ? json_string(flag) : json_null());
    bool has_tool =
        tool_takes(decoder, input) && (flag || !shows_details) && !g_str_equal(template, "none");
    char *command = has_tool ? fill(decoder, values, template) : NULL;
    if (!command)
        command =
            fill(decoder, values, ini_value(ini_section(tools_file(), "tool", "any"), "command"));
    return command ? command : g_strdup("");
}

char *tool_release(const json_t *decoder) {
    const char *project = tool_value(decoder, "project");
    const char *name = project ? project : json_text(decoder, "name");
    /* A command tells no version. */
    if (g_str_equal(json_text(decoder, "adapter"), "external"))
        return g_strdup(name);
    return g_strdup_printf("%s %s", name, json_text(decoder, "version"));
}
