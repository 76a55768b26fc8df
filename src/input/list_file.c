#include "input/list_file.h"

#include "base/error.h"
#include "base/text_file.h"
#include "base/words.h"
#include "input/container.h"
#include "input/hex_list.h"

#include <elf.h>

enum { LIST_LIMIT = 256 << 20 };

/* A short piece of code can pass for text. */
static bool may_be_code(const char *text) {
    if (!g_utf8_validate(text, -1, NULL))
        return true;
    for (; *text; text = g_utf8_next_char(text))
        if (!g_unichar_isprint(g_utf8_get_char(text)) && !g_ascii_isspace(*text))
            return true;
    return false;
}

static bool refuse_binary(const char *path, const GString *contents, GError **error) {
    const char *name = file_name_in_words(path);
    if (g_str_has_prefix(contents->str, ELFMAG))
        return fail(error, "%s is an ELF file, which cannot come through a pipe. Name the file.",
                    name);
    const char *kind = container_kind(contents);
    g_autofree char *word = g_str_equal(path, "-") ? g_strdup("FILE") : shell_word(path);
    return fail(error,
                "%s is not a text file in UTF-8 or UTF-16%s%s. List %s code with `llvm-objdump -d "
                "%s >listing.txt`, and name that listing.%s",
                name, kind ? ", but " : "", kind ? kind : "", kind ? "its" : "a program's", word,
                kind ? "" : " If it is nothing but machine code, add --raw.");
}

bool list_file_read(const char *path, const Notation *notation, Corpus *corpus, GError **error) {
    g_autoptr(GString) contents = file_read(path, LIST_LIMIT, error);
    if (!contents)
        return false;
    g_autofree char *text = text_from_contents(contents);
    g_autoptr(GError) problem = NULL;
    if (text && hex_list_parse(notation, text, file_name_in_words(path), corpus, &problem))
        return true;
    if (!text || container_kind(contents))
        return refuse_binary(path, contents, error);
    return fail(error, "%s%s", problem->message,
                may_be_code(text) ? " If the file is machine code, add --raw." : "");
}
