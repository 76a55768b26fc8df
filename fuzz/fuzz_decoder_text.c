/* A decoder's text, on its way to a format string, to a symptom and to an assembler's file. */
#include "target.h"

#include "cause/symptom.h"
#include "oracle/source.h"
#include "text/format.h"
#include "text/plain.h"
#include "worker/protocol.h"

#include <string.h>

static struct {
    const char *arch;
    const char *syntax;
    const char *decoder;
    Isa *isa;
    Dialect *dialect;
} readers[] = {{"x86_64", "att", "xed"},     {"x86_64", "intel", "zydis"},
               {"aarch64", NULL, "dyninst"}, {"ppc64", NULL, "capstone"},
               {"thumb", NULL, "gnu"},       {"m68k", NULL, "gnu"}};

void target_prepare(void) {
    for (size_t i = 0; i < G_N_ELEMENTS(readers); i++) {
        const char *names[] = {readers[i].decoder, "common", "for-llvm-mc", NULL};
        readers[i].isa = target_isa(readers[i].arch, readers[i].syntax);
        readers[i].dialect = dialect_load(readers[i].isa, names, NULL);
        g_assert(readers[i].dialect);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    /* As a worker hands it over. */
    g_autofree char *text = g_strndup((const char *)data, MIN(size, WORKER_TEXT_LIMIT - 1));
    for (char *next = text; *next; next++)
        if (!g_ascii_isprint(*next))
            *next = ' ';
    g_autoptr(GString) normal = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(readers); i++) {
        const Isa *isa = readers[i].isa;
        format_hash(isa, text);
        text_make_plain(isa, text, normal);
        dialect_respell(readers[i].dialect, normal, isa->encoding.min_length, 0);
        format_hash(isa, normal->str);
        texts_resemble(isa, text, normal->str);
        Instruction instructions[2];
        instruction_parse(isa, text, &instructions[0]);
        instruction_parse(isa, normal->str, &instructions[1]);
        Difference difference;
        instructions_compare(&instructions[0], &instructions[1], false, &difference);
        g_assert(difference.symptom.kind);
        g_assert(!source_is_safe(normal->str) ||
                 (*normal->str != '.' && !strpbrk(normal->str, "\n;\"'\\")));
    }
    return 0;
}
