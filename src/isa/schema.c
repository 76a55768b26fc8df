#include "isa/schema.h"

#include "base/error.h"
#include "base/words.h"

static const IniSchema schemas[] = {
    {"isa", "title lengths byte-order known-bytes known-text",
     "aliases comment dialect syntaxes prefix-bytes prefix-words joined-words spare-bits "
     "control-flow encoding-mark inert-prefix opcode-prefixes address-bits bare-numbers "
     "shared-operand"},
    {"prefix", "bytes", "flags"},
    {"fields", "opcode", NULL},
    {"context", "after", ""},
    {"syntax", "overlay", ""},
    {"registers", "", NULL},
    {"sizes", "", NULL},
    {"decoder", "", NULL},
    {"assembler", "programs",
     "package package-since options if-accepted preamble separator before-context"},
    {"messages", "", "harmless forbids doubts lacks requires"},
    {"features", "assembler options", ""},
    {"extension-name", "", "joins text"},
    {"extension-names", "", "drop general"},
    {"invalid", "why example", NULL},
    {"ambiguous", "why example", NULL},
    {"variant", "why example", NULL},
    {"fallback", "why example", NULL},
    {"wrong", "text why example", NULL},
    {"valid", "why example", NULL},
    {"extension", "example", NULL},
    {"units", "", NULL},
    {"aliases", "", NULL},
    {"details", "", "call return write-back despite"},
    {"extension-groups", "", NULL},
    {"convention", "text ignores why", ""},
    {"execute",
     "stub emulator trap pointers code control mmap mprotect rt_sigaction sigaltstack rt_sigreturn "
     "close",
     "hosts never return-offset prepare other-mode"},
    {"frame", "", "registers holds size stride at pointer magic find bits set top top-bits"},
    {NULL, NULL, NULL},
};

/* Keys that take one of two words. A misspelt word would otherwise pass for the default. */
static const struct {
    const char *kind;
    const char *key;
    const char *words[2];
} choices[] = {
    {"isa", "byte-order", {"little", "big"}},
    {"isa", "spare-bits", {"ignored", "invalid"}},
    {"isa", "bare-numbers", {"immediates", "addresses"}},
    {"decoder", "targets", {"addresses", "offsets"}},
    {"decoder", "rejections", {"undefined", "mixed"}},
    {"decoder", "strict", {"yes", "no"}},
    {"ambiguous", "unless", {"round-trip", "never"}},
    {"features", "assembler", {"gnu", "llvm"}},
};

/* A section with the wrong name would never be looked up. */
static bool check_name(const IniSection *section, GError **error) {
    const IniEntry *place = section->entries->pdata[0];
    if (*section->name &&
        words_include(
            "isa messages context extension-names units aliases details extension-groups execute",
            section->kind))
        return ini_fail(error, place, "[%s] takes no name. Remove '%s'.", section->kind,
                        section->name);
    if (g_str_equal(section->kind, "assembler") && !words_include("gnu llvm", section->name))
        return ini_fail(error, place, "write [assembler gnu] or [assembler llvm], not '%s'",
                        section->name);
    if (!*section->name &&
        words_include("decoder syntax features prefix sizes extension-name convention frame",
                      section->kind))
        return ini_fail(error, place, "[%s] needs a name, as in [%s NAME]", section->kind,
                        section->kind);
    return true;
}

static bool check_choices(const IniSection *section, GError **error) {
    for (size_t i = 0; i < G_N_ELEMENTS(choices); i++) {
        const IniEntry *entry = ini_entry(section, choices[i].key);
        const char *const *words = choices[i].words;
        if (entry && g_str_equal(section->kind, choices[i].kind) &&
            !g_str_equal(entry->value, words[0]) && !g_str_equal(entry->value, words[1]))
            return ini_fail(error, entry, "%s is '%s' or '%s', not '%s'", entry->key, words[0],
                            words[1], entry->value);
    }
    return true;
}

/* An empty pattern would match every text or message. */
static bool check_not_empty(const IniSection *section, GError **error) {
    for (size_t i = 0; !g_str_equal(section->kind, "decoder") && i < section->entries->len; i++) {
        const IniEntry *entry = section->entries->pdata[i];
        if (!*entry->value &&
            (g_str_equal(section->kind, "messages") ||
             words_include("text hex prefixes why joins drop joined-words shared-operand "
                           "known-text programs overlay call return never trap",
                           entry->key)))
            return ini_fail(error, entry, "'%s' has no value", entry->key);
    }
    return true;
}

/* A file may give its own example to an included rule that a later release has dropped. */
static void drop_lone_examples(IniFile *file) {
    for (guint i = file->sections->len; i-- > 0;) {
        const IniSection *section = file->sections->pdata[i];
        const IniEntry *entry = section->entries->pdata[0];
        if (section->entries->len > 1 || !g_str_equal(entry->key, "example"))
            continue;
        ini_warn(entry, "[%s %s] has only an example, so it is ignored.", section->kind,
                 section->name);
        g_ptr_array_remove_index(file->sections, i);
    }
}

bool schema_check(IniFile *file, const char *path, GError **error) {
    drop_lone_examples(file);
    for (size_t i = 0; i < file->sections->len; i++)
        if (!check_name(file->sections->pdata[i], error))
            return false;
    if (!ini_file_check(file, schemas, error))
        return false;
    for (size_t i = 0; i < file->sections->len; i++) {
        const IniSection *section = file->sections->pdata[i];
        if (!check_choices(section, error) || !check_not_empty(section, error))
            return false;
    }
    return ini_section(file, "isa", "") || fail(error, "%s:1: the file has no [isa] section", path);
}
