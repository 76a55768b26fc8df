#include "input/conventions.h"

#include "base/paths.h"
#include "base/words.h"

IniFile *conventions_load(GError **error) {
    static const IniSchema schemas[] = {
        {"elf", "machines",
         "class byte-order mapping-symbols code-symbol function-bit descriptors word-bytes"},
        {NULL, NULL, NULL},
    };
    g_autoptr(IniFile) file = ini_file_new();
    g_autofree char *path = data_path("isa", "common", "elf.ini", NULL);
    if (!ini_file_read(file, path, NULL, error) || !ini_file_check(file, schemas, error))
        return NULL;
    return g_steal_pointer(&file);
}

bool conventions_list(const IniSection *section, const char *key, unsigned number) {
    g_autofree char *wanted = g_strdup_printf("%u", number);
    return words_include(ini_value(section, key), wanted);
}

uint64_t conventions_word_sizes(const IniFile *conventions, const Isa *isa) {
    const IniSection *section = ini_section(conventions, "elf", isa->base);
    if (!section)
        return isa->encoding.min_length > 1 ? UINT64_C(1) << isa->encoding.min_length : 0;
    uint64_t sizes = 0;
    for (unsigned size = 2; size <= MAX_BYTES; size++)
        sizes |= (uint64_t)conventions_list(section, "word-bytes", size) << size;
    return sizes;
}
