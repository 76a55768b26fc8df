#include "execute/platform.h"

#include "base/error.h"
#include "base/process.h"
#include "base/text_file.h"
#include "base/words.h"
#include "isa/encoding_file.h"
#include "isa/names.h"

#include <string.h>
#include <sys/utsname.h>

enum { VERSION_SECONDS = 20, LARGEST_REGISTER = 1024, LARGEST_OFFSET = STACK_BYTES };

static const uint64_t highest_address = 1ULL << 40;

uint64_t platform_word(const Platform *platform, const uint8_t *place) {
    uint64_t value = 0;
    for (size_t i = 0; i < platform->word; i++)
        value |= (uint64_t)place[platform->big_endian ? platform->word - 1 - i : i] << 8 * i;
    return value;
}

void platform_put(const Platform *platform, uint8_t *place, size_t size, uint64_t value) {
    for (size_t i = 0; i < size; i++, value >>= 8)
        place[platform->big_endian ? size - 1 - i : i] = (uint8_t)value;
}

/* Loads keys of one section until the first error. */
typedef struct {
    const IniSection *section;
    GError *error;
} Loader;

static uint64_t number(Loader *loader, const char *key, uint64_t most) {
    const IniEntry *entry = ini_entry(loader->section, key);
    guint64 value = 0;
    bool is_hex = entry && g_str_has_prefix(entry->value, "0x");
    if (entry && !loader->error &&
        !g_ascii_string_to_unsigned(entry->value + (is_hex ? 2 : 0), is_hex ? 16 : 10, 0, most,
                                    &value, NULL))
        ini_fail(&loader->error, entry, "%s is a number up to %" G_GUINT64_FORMAT ", not '%s'", key,
                 most, entry->value);
    return value;
}

static Bytes bytes(Loader *loader, const char *key) {
    Bytes value = {0};
    if (!loader->error)
        load_bytes(loader->section, key, &value, &loader->error);
    return value;
}

/* The file has the most significant byte first. */
static Bytes mask(Loader *loader, const Platform *platform, const char *key, size_t size) {
    Bytes written = bytes(loader, key);
    Bytes value = written;
    if (written.size && written.size != size && !loader->error)
        ini_fail(&loader->error, ini_entry(loader->section, key), "%s needs %zu bytes", key, size);
    for (size_t i = 0; !platform->big_endian && i < written.size; i++)
        value.at[i] = written.at[written.size - 1 - i];
    return value;
}

static Contents contents(Loader *loader) {
    static const char *const words[] = {"integers", "vectors", "masks", "flags", "status"};
    const IniEntry *entry = ini_entry(loader->section, "holds");
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        if (!entry || g_str_equal(entry->value, words[i]))
            return (Contents)i;
    if (!loader->error)
        ini_fail(&loader->error, entry,
                 "a register holds integers, vectors, masks, flags or status");
    return HOLDS_STATUS;
}

static void load_area(Loader *loader, const Platform *platform, const Units *units, Area *area) {
    *area = (Area){.units = g_byte_array_new(),
                   .holds = contents(loader),
                   .size = number(loader, "size", LARGEST_REGISTER),
                   .stride = number(loader, "stride", LARGEST_REGISTER),
                   .at = number(loader, "at", LARGEST_OFFSET),
                   .pointer = number(loader, "pointer", LARGEST_OFFSET),
                   .magic = bytes(loader, "magic"),
                   .find = bytes(loader, "find"),
                   .top = number(loader, "top", LARGEST_OFFSET),
                   .tops = (uint8_t)number(loader, "top-bits", UINT8_MAX)};
    area->size = area->size ? area->size : platform->word;
    area->stride = area->stride ? area->stride : area->size;
    area->bits = mask(loader, platform, "bits", area->size);
    area->set = mask(loader, platform, "set", area->size);
    const IniEntry *entry = ini_entry(loader->section, "registers");
    g_autoptr(GPtrArray) names =
        entry && !loader->error ? names_expand(entry, entry->value, &loader->error) : NULL;
    for (size_t i = 0; names && i < names->len; i++) {
        UnitSet named = units_named(units, names->pdata[i], strlen(names->pdata[i]));
        g_byte_array_append(area->units, &(uint8_t){(uint8_t)next_unit(named, 0)}, 1);
    }
}

static void load_areas(Loader *loader, const Isa *isa, const Units *units, Platform *platform) {
    for (size_t i = 0; i < isa->file->sections->len && !loader->error; i++) {
        loader->section = isa->file->sections->pdata[i];
        if (!g_str_equal(loader->section->kind, "frame"))
            continue;
        if (g_str_equal(loader->section->name, "pc"))
            load_area(loader, platform, units, &platform->pc);
        else if (platform->area_count < MAX_AREAS)
            load_area(loader, platform, units, &platform->areas[platform->area_count++]);
        else
            fail(&loader->error, "%s has more than %d [frame] sections", isa->name, MAX_AREAS);
    }
    if (!loader->error && !platform->pc.units)
        fail(&loader->error, "%s has an [execute] section, but no [frame pc]", isa->name);
}

static void load_memory(Loader *loader, Platform *platform) {
    platform->lowest = 1 << 16;
    platform->pointers = number(loader, "pointers", highest_address);
    platform->code = number(loader, "code", highest_address);
    platform->control = number(loader, "control", highest_address);
    if (!loader->error &&
        ((platform->code | platform->control) % PAGE_BYTES || platform->code < platform->lowest ||
         platform->code >= platform->control))
        ini_fail(&loader->error, ini_entry(loader->section, "code"),
                 "code and control must start pages above 64 KiB, and code must be the lower");
}

static void load_basics(Loader *loader, Platform *platform) {
    static const char *const calls[CALLS] = {"mmap",        "mprotect",     "rt_sigaction",
                                             "sigaltstack", "rt_sigreturn", "close"};
    for (size_t i = 0; i < CALLS; i++)
        platform->calls[i] = number(loader, calls[i], UINT32_MAX);
    load_memory(loader, platform);
    platform->return_offset = number(loader, "return-offset", LARGEST_OFFSET);
    platform->trap = bytes(loader, "trap");
    platform->modes[0] = bytes(loader, "prepare");
    platform->modes[1] = bytes(loader, "other-mode");
    platform->mode_count = platform->modes[1].size ? 2 : 1;
    if (!loader->error)
        pattern_from_key(loader->section, "never", &platform->never, &loader->error);
}

static bool find_emulator(const Isa *isa, const IniSection *section, Platform *platform,
                          GError **error) {
    g_auto(GStrv) words = split_words(ini_value(section, "emulator"));
    char *program = *words ? g_find_program_in_path(*words) : NULL;
    if (!program)
        return fail(error, "--execute needs %s to run %s code. Install Debian's qemu-user.",
                    *words ? *words : "an emulator", isa->name);
    g_ptr_array_add(platform->command, program);
    for (char **word = words + 1; *word; word++)
        g_ptr_array_add(platform->command, g_strdup(*word));
    g_autoptr(GString) output = g_string_new(NULL);
    process_run((const char *[]){program, "-version", NULL}, VERSION_SECONDS, output);
    size_t size = strcspn(output->str, "\n");
    platform->version = text_make_printable(g_strndup(output->str, size), size);
    const char *number = platform->version + strcspn(platform->version, " ");
    number += strcspn(number, "0123456789");
    platform->name = g_strdup_printf("%s %.*s", strrchr(program, '/') + 1,
                                     (int)strspn(number, "0123456789."), number);
    return true;
}

Platform *platform_load(const Isa *isa, const Units *units, GError **error) {
    const IniSection *section = ini_section(isa->file, "execute", "");
    if (!section) {
        fail(error,
             "--execute cannot run %s code, since its file has no [execute] section. Leave out "
             "--execute.",
             isa->name);
        return NULL;
    }
    g_autoptr(Platform) platform = g_new0(Platform, 1);
    platform->big_endian = isa->encoding.big_endian;
    platform->word = isa_address_bits(isa) > 32 ? 8 : 4;
    platform->command = g_ptr_array_new_with_free_func(g_free);
    struct utsname host;
    platform->is_native =
        uname(&host) == 0 && words_include(ini_value(section, "hosts"), host.machine);
    Loader loader = {section};
    load_basics(&loader, platform);
    load_areas(&loader, isa, units, platform);
    if (loader.error) {
        g_propagate_error(error, loader.error);
        return NULL;
    }
    if (!platform->is_native && !find_emulator(isa, section, platform, error))
        return NULL;
    platform->program = scratch_open();
    g_ptr_array_add(platform->command, g_strdup(platform->program.path));
    g_ptr_array_add(platform->command, NULL);
    return g_steal_pointer(&platform);
}

void platform_free(Platform *platform) {
    for (size_t i = 0; i < platform->area_count; i++)
        g_byte_array_unref(platform->areas[i].units);
    g_clear_pointer(&platform->pc.units, g_byte_array_unref);
    pattern_free(platform->never);
    g_ptr_array_unref(platform->command);
    g_free(platform->version);
    g_free(platform->name);
    scratch_close(&platform->program);
    g_free(platform);
}
