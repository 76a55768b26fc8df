#include "execute/stub.h"

#include "base/error.h"
#include "base/process.h"
#include "base/text_file.h"
#include "worker/sandbox_protocol.h"

#include <gelf.h>
#include <inttypes.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum { ASSEMBLER_SECONDS = 60, OBJECT_LIMIT = 1 << 20, SEGMENTS = 2 };

static char *source_of(const Platform *platform, const IniEntry *stub) {
    static const char *const names[MAIL_WORDS] = {
        [MAIL_WAITING] = "WAITING", [MAIL_CALL] = "CALL",     [MAIL_ARGUMENTS] = "ARGUMENTS",
        [MAIL_STACK] = "STACK",     [MAIL_RESULT] = "RESULT", [MAIL_SIGINFO] = "SIGINFO",
        [MAIL_CONTEXT] = "CONTEXT"};
    GString *source = g_string_new(NULL);
    g_string_printf(source, ".set MAILBOX, 0x%" PRIx64 "\n.set ENTRY, %d\n.set WORD, %zu\n",
                    platform->control, STUB_ENTRY, platform->word);
    for (size_t i = 0; i < MAIL_WORDS; i++)
        if (names[i])
            g_string_append_printf(source, ".set %s, %zu\n", names[i], i * platform->word);
    g_autofree char *folder = g_path_get_dirname(stub->path);
    g_autofree char *path = g_build_filename(folder, stub->value, NULL);
    g_autofree char *text = NULL;
    if (g_file_get_contents(path, &text, NULL, NULL))
        return g_string_free(g_string_append(source, text), FALSE);
    g_string_free(source, TRUE);
    return NULL;
}

static bool assemble(const Assembler *assembler, const char *source, GString *object,
                     GError **error) {
    Scratch input = scratch_open();
    Scratch output = scratch_open();
    scratch_write(&input, source, strlen(source));
    g_autoptr(GPtrArray) command = g_ptr_array_new();
    g_ptr_array_add(command, assembler->path);
    for (char **option = assembler->options; *option; option++)
        g_ptr_array_add(command, *option);
    if (assembler->kind == ASSEMBLER_LLVM)
        g_ptr_array_add(command, "-filetype=obj");
    char *const rest[] = {"-o", output.path, input.path, NULL};
    for (size_t i = 0; i < G_N_ELEMENTS(rest); i++)
        g_ptr_array_add(command, rest[i]);
    g_autoptr(GString) messages = g_string_new(NULL);
    int status =
        process_run((const char *const *)command->pdata, ASSEMBLER_SECONDS, messages).status;
    scratch_read(&output, OBJECT_LIMIT, object);
    scratch_close(&input);
    scratch_close(&output);
    return !status ||
           fail(error, "%s refuses the stub for --execute: %s", assembler_title(assembler->kind),
                text_make_printable(messages->str, messages->len));
}

static Elf_Data *code_of(Elf *object) {
    GElf_Shdr header;
    for (Elf_Scn *section = NULL; (section = elf_nextscn(object, section));)
        if (gelf_getshdr(section, &header) && (header.sh_flags & SHF_EXECINSTR))
            return elf_getdata(section, NULL);
    return NULL;
}

/* Its first call replaces the mailbox with the shared memory, which has one in the same place. */
static void fill_first_mailbox(const Platform *platform, uint8_t *mailbox) {
    const uint64_t words[] = {0,
                              platform->calls[CALL_MMAP],
                              platform->lowest,
                              platform->control + STUB_OFFSET - platform->lowest,
                              PROT_READ | PROT_WRITE,
                              MAP_SHARED | MAP_FIXED,
                              SANDBOX_MEMORY_FD};
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        platform_put(platform, mailbox + i * platform->word, platform->word, words[i]);
}

/* The file has a page each for the headers, the mailbox and the code. */
static bool write_program(const Platform *platform, GElf_Ehdr like, const Elf_Data *code) {
    uint8_t pages[SEGMENTS][PAGE_BYTES] = {0};
    fill_first_mailbox(platform, pages[0]);
    memcpy(pages[1], code->d_buf, code->d_size);
    uint64_t stub = platform->control + STUB_OFFSET;
    GElf_Phdr segments[SEGMENTS + 1] = {
        {PT_LOAD, PF_R | PF_W, PAGE_BYTES, platform->control, 0, PAGE_BYTES, PAGE_BYTES,
         PAGE_BYTES},
        {PT_LOAD, PF_R | PF_X, 2ULL * PAGE_BYTES, stub, 0, PAGE_BYTES, PAGE_BYTES, PAGE_BYTES},
        /* Without it, a 32-bit program could run all that it can read. */
        {PT_GNU_STACK, PF_R | PF_W}};
    Elf *program = elf_begin(platform->program.fd, ELF_C_WRITE, NULL);
    GElf_Ehdr header = {.e_type = ET_EXEC,
                        .e_machine = like.e_machine,
                        .e_version = EV_CURRENT,
                        .e_entry = stub + STUB_ENTRY,
                        .e_phoff = sizeof header,
                        .e_flags = like.e_flags};
    memcpy(header.e_ident, like.e_ident, EI_NIDENT);
    bool is_written = gelf_newehdr(program, like.e_ident[EI_CLASS]) &&
                      gelf_update_ehdr(program, &header) &&
                      gelf_newphdr(program, G_N_ELEMENTS(segments));
    for (int i = 0; is_written && i < (int)G_N_ELEMENTS(segments); i++)
        is_written = gelf_update_phdr(program, i, &segments[i]);
    is_written = is_written && elf_update(program, ELF_C_WRITE) > 0;
    elf_end(program);
    return is_written &&
           pwrite(platform->program.fd, pages, sizeof pages, PAGE_BYTES) == sizeof pages &&
           fchmod(platform->program.fd, S_IRWXU) == 0;
}

bool stub_build(const Platform *platform, const Assemblers *assemblers, GError **error) {
    const Assembler *assembler = &assemblers->of[assemblers->of[0].path ? 0 : 1];
    const IniEntry *stub = ini_entry(ini_section(assembler->isa->file, "execute", ""), "stub");
    g_autofree char *source = source_of(platform, stub);
    g_autoptr(GString) contents = g_string_new(NULL);
    if (!source)
        return ini_fail(error, stub, "there is no stub '%s' beside this file", stub->value);
    if (!assemble(assembler, source, contents, error))
        return false;
    elf_version(EV_CURRENT);
    Elf *object = elf_memory(contents->str, contents->len);
    GElf_Ehdr header;
    const Elf_Data *code = gelf_getehdr(object, &header) ? code_of(object) : NULL;
    bool is_built =
        code && code->d_buf && code->d_size <= PAGE_BYTES && write_program(platform, header, code);
    elf_end(object);
    return is_built || ini_fail(error, stub, "no program can be made of '%s'", stub->value);
}
