#include "cli/placement_options.h"

#include "base/error.h"
#include "decode/worker_set.h"

#include <inttypes.h>

static struct {
    const char *address;
    const char *after;
} given;

const Option address_options[] = {
    {"address", "N",
     "decode each input at this address (default 0); with `own`, where it lies in the ELF file or "
     "the listing",
     .text = &given.address},
    {0},
};

const Option context_options[] = {
    {"after", "HEX", "decode each input after this instruction, which changes how it reads",
     .text = &given.after},
    {0},
};

const char *given_address(void) {
    return given.address;
}

Corpus *placement_corpus_new(void) {
    Corpus *corpus = corpus_new();
    corpus->has_own_addresses = g_strcmp0(given.address, "own") == 0;
    return corpus;
}

static void require_room(const Isa *isa, uint64_t address) {
    unsigned bits = isa->encoding.address_bits;
    if (bits && bits < 64 && address >> bits)
        die("the address 0x%" PRIx64
            " is past the %u bits that %s has. Check --address and --arch.",
            address, bits, isa->name);
}

/* The greatest power of two that divides every length. */
static unsigned alignment_of(const Encoding *encoding) {
    unsigned all = 0;
    for (unsigned length = 1; length <= encoding->max_length; length++)
        all |= encoding_allows_length(encoding, length) ? length : 0;
    return all & -all;
}

static uint64_t read_address(const Isa *isa) {
    bool is_hex = g_ascii_strncasecmp(given.address, "0x", 2) == 0;
    guint64 address = 0;
    if (!g_ascii_string_to_unsigned(given.address + (is_hex ? 2 : 0), is_hex ? 16 : 10, 0,
                                    UINT64_MAX, &address, NULL))
        die("--address is '%s'. Give a number of up to 64 bits, such as 0x401000, or `own`.",
            given.address);
    require_room(isa, address);
    unsigned alignment = alignment_of(&isa->encoding);
    if (address & (alignment - 1))
        die("no %s instruction can lie at 0x%" PRIx64 ". Give --address a multiple of %u.",
            isa->name, (uint64_t)address, alignment);
    return address;
}

static void require_own_addresses(const Isa *isa, const Corpus *corpus, const char *source) {
    for (size_t i = 0; i < corpus->inputs->len; i++) {
        const Input *input = input_at(corpus->inputs, i);
        if (!corpus_place(corpus, i)->is_known)
            die("--address own needs an ELF file or a listing with addresses, and %s gives none "
                "for %s. Give --address a number, or leave it out.",
                source, bytes_hex(&input->bytes).text);
        require_room(isa, input->address);
    }
}

/* The most bytes that any decoder takes from the start of the code; 0 if all reject it. */
static unsigned first_length(WorkerSet *workers, const Bytes *code) {
    g_autoptr(GArray) inputs = g_array_append_vals(bytes_array_new(), code, 1);
    g_auto(AnswerTable) table = {0};
    worker_set_ask_all_bytes(workers, inputs, &table);
    unsigned longest = 0;
    for (size_t d = 0; d < workers->roster->count; d++)
        if (table.of[d].at[0].length <= code->size)
            longest = MAX(longest, table.of[d].at[0].length);
    return longest;
}

static void require_whole_instructions(const Roster *roster, Bytes code) {
    g_auto(WorkerSet) workers = {.roster = roster};
    while (code.size) {
        unsigned length = first_length(&workers, &code);
        if (!length)
            die("--after holds %s, which no decoder accepts. Give whole instructions, in memory "
                "order.",
                bytes_hex(&code).text);
        code = bytes_from(code.at + length, code.size - length);
    }
}

static Bytes read_context(const Setup *setup) {
    if (!setup->isa->contexts->len)
        die("no instruction of %s changes how the next one reads: its file has no [context] "
            "section. Leave out --after.",
            setup->isa->name);
    Bytes after = {0};
    g_autoptr(GError) error = NULL;
    if (!bytes_parse(given.after, &after, &error))
        die("--after: %s", error->message);
    if (!after.size)
        die("--after holds no bytes. Write each byte as two hex digits, in memory order.");
    require_whole_instructions(&setup->roster, after);
    return after;
}

static void tell_of_untold(const Decoder *decoder, bool has_address, bool has_context) {
    bool lacks_address = has_address && !decoder->takes_address;
    if (!lacks_address && (!has_context || decoder->takes_context))
        return;
    g_autofree char *mend =
        g_str_equal(decoder->adapter, "external")
            ? g_strdup_printf("If it speaks protocol 2, add --decoder-option %s:protocol=2",
                              decoder->name)
            : g_strdup("Its adapter needs teasel_decode_at() for more");
    note("%s cannot be told %s, so it is asked and judged at address 0, with nothing before. %s.",
         decoder->name, lacks_address ? "an address" : "a context", mend);
}

void placement_apply(const Setup *setup, Corpus *corpus, const char *source) {
    if (corpus->has_own_addresses)
        require_own_addresses(setup->isa, corpus, source);
    uint64_t address = given.address && !corpus->has_own_addresses ? read_address(setup->isa) : 0;
    Bytes after = given.after ? read_context(setup) : (Bytes){0};
    bool has_address = false;
    for (size_t i = 0; i < corpus->inputs->len; i++) {
        Input *input = input_at(corpus->inputs, i);
        input->address = corpus->has_own_addresses ? input->address : address;
        input->after = after;
        has_address |= input->address != 0;
    }
    for (size_t d = 0; d < setup->roster.count; d++)
        tell_of_untold(&setup->roster.at[d], has_address, after.size);
}
