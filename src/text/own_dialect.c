#include "text/own_dialect.h"

#include "base/error.h"
#include "text/entry_match.h"
#include "text/instruction.h"
#include "text/plain.h"

#include <string.h>

const char *const order_names[ORDERS] = {"as-is", "reversed", "destination-last"};

bool own_dialect_is_named(const char *value) {
    return strchr(value, '/') || g_str_has_suffix(value, ".ini");
}

char *own_dialect_syntax(const char *path) {
    g_autoptr(IniFile) file = ini_file_new();
    ini_file_read(file, path, NULL, NULL);
    return g_strdup(ini_value(ini_section(file, "dialect", ""), "syntax"));
}

static bool read_habits(const IniSection *section, Habits *habits, GError **error) {
    const IniEntry *comments = ini_entry(section, "comments");
    const IniEntry *order = ini_entry(section, "order");
    const IniEntry *targets = ini_entry(section, "targets-from");
    habits->has_no_comments = comments && g_str_equal(comments->value, "none");
    if (comments && !habits->has_no_comments && !g_str_equal(comments->value, "usual"))
        return ini_fail(error, comments, "comments is 'usual' or 'none', not '%s'",
                        comments->value);
    while (order && !g_str_equal(order->value, order_names[habits->order]))
        if (++habits->order == ORDERS)
            return ini_fail(error, order, "order is as-is, reversed or destination-last, not '%s'",
                            order->value);
    return !targets || g_str_equal(targets->value, "zero") ||
           origin_parse(targets->value, &habits->targets) ||
           ini_fail(error, targets, "targets-from is zero, start, end or a number, not '%s'",
                    targets->value);
}

static bool check_fit(const Isa *isa, const IniSection *section, GError **error) {
    const IniEntry *syntax = ini_entry(section, "syntax");
    const IniEntry *arch = ini_entry(section, "arch");
    if (syntax && isa->syntax && !g_str_equal(syntax->value, isa->syntax))
        return ini_fail(error, syntax,
                        "this dialect is for --syntax %s, not %s. Leave out "
                        "--syntax, or learn the dialect again with it.",
                        syntax->value, isa->syntax);
    if (arch && !g_str_equal(arch->value, isa->base))
        ini_warn(arch, "this dialect was learnt on %s, and is used on %s.", arch->value, isa->name);
    return true;
}

OwnDialect *own_dialect_of_file(const Isa *isa, IniFile *file, GError **error) {
    g_autoptr(OwnDialect) own = g_new0(OwnDialect, 1);
    own->isa = isa;
    own->steps = dialect_of_file(isa, file, error);
    if (!own->steps)
        return NULL;
    const IniSection *section = ini_section(file, "dialect", "");
    size_t tests = 0;
    if (!read_habits(section, &own->habits, error) || !check_fit(isa, section, error) ||
        !dialect_self_test(own->steps, isa, &tests, error))
        return NULL;
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    ini_file_add_to_checksum(file, checksum);
    own->checksum = g_strndup(g_checksum_get_string(checksum), 12);
    return g_steal_pointer(&own);
}

OwnDialect *own_dialect_load(const Isa *isa, const char *path, GError **error) {
    g_autoptr(IniFile) file = ini_file_new();
    return ini_file_read(file, path, NULL, error)
               ? own_dialect_of_file(isa, g_steal_pointer(&file), error)
               : NULL;
}

void own_dialect_free(OwnDialect *own) {
    g_clear_pointer(&own->steps, dialect_free);
    g_free(own->checksum);
    g_free(own);
}

static void put_in_order(const Isa *isa, OperandOrder order, GString *text) {
    char old[TEXT_CAPACITY];
    g_strlcpy(old, text->str, sizeof old);
    Span mnemonic = text_mnemonic(isa, (Span){old, strlen(old)});
    const char *next = mnemonic.start + mnemonic.size;
    Span operands[MAX_OPERANDS];
    size_t count = 0;
    for (; *next && count < MAX_OPERANDS; count++) {
        const char *start = next + 1;
        next = operand_end(start);
        operands[count] = (Span){start, (size_t)(next - start)};
    }
    if (count < 2 || *next)
        return;
    g_string_truncate(text, (size_t)(operands[0].start - old));
    for (size_t i = 0; i < count; i++) {
        Span operand = operands[order == ORDER_REVERSED ? count - 1 - i : (i + count - 1) % count];
        g_string_append_len(g_string_append(text, i ? "," : ""), operand.start,
                            (gssize)operand.size);
    }
}

void habits_apply(const Habits *habits, const Isa *isa, const char *own_text, GString *text) {
    g_string_assign(text, own_text);
    if (!habits->has_no_comments)
        g_string_truncate(text, text_body(isa, own_text).size);
    text_make_tight(text);
    if (habits->order != ORDER_AS_IS)
        put_in_order(isa, habits->order, text);
}

void own_dialect_apply(const OwnDialect *own, const char *own_text, const Site *site, GString *text,
                       GString *trace) {
    habits_apply(&own->habits, own->isa, own_text, text);
    if (trace && own->habits.order != ORDER_AS_IS)
        g_string_append_printf(trace, "order = %s\t%s\n", order_names[own->habits.order],
                               text->str);
    dialect_apply(own->steps, text, site, trace);
}
