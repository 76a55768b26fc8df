#include "cli/input_options.h"

#include "base/error.h"
#include "base/text_file.h"
#include "cli/placement_options.h"
#include "input/conventions.h"
#include "input/elf_file.h"
#include "input/hex_list.h"
#include "input/list_file.h"
#include "input/raw_file.h"

#include <string.h>

static const char *given_order;
static bool given_raw;

const Option input_options[] = {
    {"hex-order", "ORDER",
     "what a long run of hex digits is: memory (bytes in memory order) or word (a number)",
     .text = &given_order},
    {0},
};

const Option input_file_options[] = {
    {"raw", NULL, "the file of inputs is nothing but machine code; cut it into instructions",
     .flag = &given_raw},
    {0},
};

void inputs_refuse_raw(void) {
    if (given_raw)
        die("--raw is for a file of inputs. Name one, or leave out --raw.");
}

static HexOrder hex_order(void) {
    if (!given_order)
        return HEX_ORDER_UNSAID;
    if (!g_str_equal(given_order, "memory") && !g_str_equal(given_order, "word"))
        die("--hex-order is '%s'. Give memory or word.", given_order);
    return g_str_equal(given_order, "word") ? HEX_ORDER_WORD : HEX_ORDER_MEMORY;
}

static IniFile *load_conventions(void) {
    g_autoptr(GError) error = NULL;
    IniFile *conventions = conventions_load(&error);
    die_on(error);
    return conventions;
}

static Notation notation_for(const Isa *isa, const IniFile *conventions) {
    return (Notation){isa, conventions_word_sizes(conventions, isa), hex_order(), conventions};
}

Corpus *inputs_from_arguments(const Setup *setup, char **arguments) {
    inputs_refuse_raw();
    g_autoptr(IniFile) conventions = load_conventions();
    Notation notation = notation_for(setup->isa, conventions);
    Corpus *corpus = placement_corpus_new();
    for (char **argument = arguments; *argument; argument++) {
        g_autoptr(GError) error = NULL;
        g_autofree char *text = text_with_plain_white_space(*argument);
        guint before = corpus->inputs->len;
        hex_list_parse(&notation, text, strchr(text, '\n') ? "the argument" : NULL, corpus, &error);
        if (error && g_file_test(*argument, G_FILE_TEST_IS_REGULAR))
            die("%s is a file, not hex. `teasel check` reads one with --file.", *argument);
        if (g_str_equal(*argument, "-"))
            die("- is not hex. To read standard input, write --file -.");
        die_on(error);
        if (corpus->inputs->len == before)
            die("an argument holds no bytes. Write each byte as two hex digits, in memory order.");
    }
    placement_apply(setup, corpus, "the command line");
    return corpus;
}

Corpus *inputs_from_file(const Setup *setup, const char *path) {
    g_autoptr(IniFile) conventions = load_conventions();
    Notation notation = notation_for(setup->isa, conventions);
    Corpus *corpus = placement_corpus_new();
    const char *name = file_name_in_words(path);
    g_autoptr(GError) error = NULL;
    g_auto(WorkerSet) workers = {.roster = &setup->roster};
    if (given_raw)
        raw_file_read(path, setup->isa, &workers, corpus, &error);
    else if (elf_file_is(path))
        elf_file_read(path, setup->isa, conventions, &workers, corpus, &error);
    else
        list_file_read(path, &notation, corpus, &error);
    die_on(error);
    if (!corpus->inputs->len)
        die("%s holds no input for %s. Write one instruction a line, in hex, or check --arch.",
            name, setup->isa->name);
    placement_apply(setup, corpus, name);
    return corpus;
}
