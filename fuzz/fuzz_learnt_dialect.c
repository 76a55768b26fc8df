/* A decoder's own dialect: as a run applies it, and as `learn` tells the user's edits. */
#include "target.h"

#include "learn/dialect_file.h"

static Isa *isa;

void target_prepare(void) {
    isa = target_isa("x86_64", "intel");
}

static void apply_to_texts(const OwnDialect *own) {
    static const char *const texts[] = {"MOVSB.REP RDI,RSI", "add dword [rel 0x10 + 8],byte -0Ah",
                                        "FLD extended double ptr [0x6] ; st0", "db 0x0f", ""};
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        own_dialect_apply(own, texts[i], &(Site){3, 0, &isa->known_bytes}, text, NULL);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (target_reaches_out(data, size))
        return 0;
    g_autofree char *path = target_file("own.ini", data, size);
    g_autoptr(GError) error = NULL;
    g_autoptr(OwnDialect) own = own_dialect_load(isa, path, &error);
    target_check_outcome(own, error);
    if (own)
        apply_to_texts(own);
    g_clear_error(&error);
    g_auto(Lesson) lesson = lesson_new();
    g_auto(Edits) edits = {0};
    bool is_read =
        edits_read(path, &edits, &lesson, &error) && edits_load(isa, &edits, &lesson, &error);
    target_check_outcome(is_read, error);
    return 0;
}
