/* Decoders and assemblers that run in the test's own process, for the instructions of
 * data/fake.ini. This header takes the place of decode/link.c, so no worker starts.
 *
 * An instruction is any prefixes and two bytes, KKKWZOOO DDDDSSSS:
 *
 *     K = 0   0012  add r1,r2      O picks the operation, and W a second set of them
 *     K = 1   201f  addi r1,-1     Z must be 0, and so must W from K = 2 on
 *     K = 2   4012  ldb r1,8(r2)   O picks the size
 *     K = 3   6010  jump .+16      O is ignored
 *
 * The prefixes f0 and f2 do nothing, and f1 puts `far:` before an address. */
#pragma once

#include "unit.h"

#include "decode/link.h"
#include "evidence/pipeline.h"

#include <stdio.h>
#include <string.h>

/* Where the input fits, the decoder named "faulty" has every effect that is set. */
typedef struct {
    const char *input; /* a pattern for input_text(), such as "0012@0x1000" */
    const char *text;  /* and one for the sound text, which is empty for a rejection */
    const char *with;  /* replaces the match of `text` */
    uint8_t clear;     /* these bits of the opcode are ignored */
    unsigned surplus;  /* it takes as many more bytes */
    bool rejects;
    bool crashes;
    bool hangs;
} Fault;

enum { FAKE_TEXT = 64, FAKE_DECODERS = 3, FAR = 0xf1 };

static struct {
    const Fault *faults; /* ends with one that has no `text` */
    GHashTable *patterns;
    GHashTable *encodings;  /* the lowest one of each sound text */
    size_t assembled_texts; /* a count, for tests of batching */
    size_t assembler_runs;
} fake;

static unsigned decode_soundly(const Bytes *bytes, uint8_t clear, char text[FAKE_TEXT]) {
    static const char *const operations[] = {"add",  "sub",  "and",  "or",   "xor",  "mul",
                                             "div",  "rem",  "addw", "subw", "andw", "orw",
                                             "xorw", "mulw", "divw", "remw"};
    unsigned start = 0;
    bool is_far = false;
    for (; start < bytes->size && bytes->at[start] >= 0xf0 && bytes->at[start] <= 0xf2; start++)
        is_far |= bytes->at[start] == FAR;
    *text = '\0';
    if (start + 2 > MIN(bytes->size, 5U))
        return 0;
    unsigned opcode = bytes->at[start] & ~clear;
    unsigned kind = opcode >> 5;
    unsigned low = bytes->at[start + 1] & 15;
    unsigned high = bytes->at[start + 1] >> 4;
    const char *operation = operations[(opcode >> 1 & 8) | (opcode & 7)];
    if (kind > 3 || opcode & (kind < 2 ? 0x08 : 0x18))
        return 0;
    if (kind == 0)
        snprintf(text, FAKE_TEXT, "%s r%u,r%u", operation, high, low);
    else if (kind == 1)
        snprintf(text, FAKE_TEXT, "%si r%u,%d", operation, high, (int)(low ^ 8) - 8);
    else if (kind == 2 && high != low)
        snprintf(text, FAKE_TEXT, "ld%c r%u,%s8(r%u)", "bhsdqopv"[opcode & 7], high,
                 is_far ? "far:" : "", low);
    else if (kind == 3)
        snprintf(text, FAKE_TEXT, "jump .+%u", bytes->at[start + 1]);
    return *text ? start + 2 : 0;
}

static GRegex *compiled(const char *pattern) {
    if (!g_hash_table_contains(fake.patterns, pattern))
        g_hash_table_insert(fake.patterns, (void *)pattern, g_regex_new(pattern, 0, 0, NULL));
    return g_hash_table_lookup(fake.patterns, pattern);
}

static Answer answer_of(const Fault *fault, const Input *input, GStringChunk *texts) {
    char text[FAKE_TEXT];
    unsigned length = decode_soundly(&input->bytes, 0, text);
    while (fault && fault->text &&
           !(g_regex_match(compiled(fault->text), text, 0, NULL) &&
             (!fault->input ||
              g_regex_match(compiled(fault->input), input_text(input).text, 0, NULL))))
        fault++;
    fault = fault ? fault : &(Fault){0};
    if (fault->crashes || fault->hangs)
        return (Answer){"it died with SIGSEGV", 0, fault->hangs ? ANSWER_HUNG : ANSWER_CRASHED};
    length = fault->clear ? decode_soundly(&input->bytes, fault->clear, text) : length;
    length = !length && fault->with ? 2 : length;
    if (!length || fault->rejects || length + fault->surplus > input->bytes.size)
        return (Answer){"", 0, ANSWER_REJECTED};
    g_autofree char *shown =
        fault->with ? g_regex_replace(compiled(fault->text), text, -1, 0, fault->with, 0, NULL)
                    : g_strdup(text);
    return (Answer){g_string_chunk_insert(texts, shown), length + fault->surplus, ANSWER_DECODED};
}

Link *link_open(const Decoder *decoder, double timeout_seconds G_GNUC_UNUSED) {
    return (Link *)decoder;
}

void link_close(Link *link G_GNUC_UNUSED) {
}

void link_set_probing(Link *link G_GNUC_UNUSED, bool is_probing G_GNUC_UNUSED) {
}

size_t link_ask(Link *link, const Input *inputs, size_t count, Answers *answers) {
    const Decoder *decoder = (const Decoder *)link;
    const Fault *faults = g_str_equal(decoder->name, "faulty") ? fake.faults : NULL;
    answers_reset(answers, count);
    for (size_t i = 0; i < count; i++)
        answers->at[i] = decoder_takes(decoder, &inputs[i])
                             ? answer_of(faults, &inputs[i], answers->texts)
                             : (Answer){"", 0, ANSWER_NOT_ASKED};
    return count;
}

void link_decode(Link *link, const Bytes *inputs, size_t count, Answers *answers) {
    g_autofree Input *plain = g_new0(Input, count);
    for (size_t i = 0; i < count; i++)
        plain[i].bytes = inputs[i];
    link_ask(link, plain, count, answers);
}

void link_name_extensions(Link *link G_GNUC_UNUSED, const Bytes *inputs G_GNUC_UNUSED,
                          size_t count G_GNUC_UNUSED, Answers *answers G_GNUC_UNUSED) {
    fail_msg("no fake decoder names extensions");
}

void link_describe(Link *link G_GNUC_UNUSED, const Input *inputs G_GNUC_UNUSED,
                   size_t count G_GNUC_UNUSED, Answers *answers G_GNUC_UNUSED) {
    fail_msg("no fake decoder gives details");
}

static void assemble_by_table(const void *name, const GArray *questions,
                              GStringChunk *store G_GNUC_UNUSED) {
    fake.assembler_runs++;
    fake.assembled_texts += questions->len;
    for (size_t i = 0; i < questions->len; i++) {
        const Question *question = question_at(questions, i);
        const Bytes *bytes = g_hash_table_lookup(fake.encodings, question->text);
        Bytes own = bytes_cut(&question->input->bytes, question->length);
        *question->claim = (Claim){CLAIM_REFUSED, AUTHORITY_TABLES, 0, name, "bad operands"};
        if (bytes)
            *question->claim =
                (Claim){bytes_equal(bytes, &own) ? CLAIM_SAME_BYTES : CLAIM_OTHER_BYTES,
                        AUTHORITY_TABLES, .name = name, .bytes = bytes};
    }
}

static void list_encodings(void) {
    fake.patterns = g_hash_table_new(g_str_hash, g_str_equal);
    fake.encodings = g_hash_table_new(g_str_hash, g_str_equal);
    for (unsigned code = 0; code < 0x10000; code++) {
        Bytes far = {3, {FAR, code >> 8 & 0x7f, code & 0xff}};
        Bytes bytes = code >> 15 ? far : bytes_without(&far, 0);
        char text[FAKE_TEXT];
        if (decode_soundly(&bytes, 0, text) && !g_hash_table_contains(fake.encodings, text))
            g_hash_table_insert(fake.encodings, g_strdup(text), g_memdup2(&bytes, sizeof bytes));
    }
}

/* `names` lists "faulty", "gnu" and "llvm" in any order, between commas. Each is a family. */
static void fake_setup(Setup *setup, const char *names, const Fault *faults) {
    if (!fake.encodings)
        list_encodings();
    fake.faults = faults;
    g_autoptr(GError) error = NULL;
    *setup = (Setup){isa_load(TEST_DATA "/fake.ini", NULL, &error)};
    assert_no_error(error);
    g_auto(GStrv) each = g_strsplit(names, ",", -1);
    for (char **name = each; *name; name++) {
        Decoder decoder = decoder_new(*name, "fake", "/no/worker", setup->isa);
        decoder.family = g_strdup(*name);
        decoder.dialect = g_strdup(DEFAULT_DIALECT);
        decoder.takes_address = decoder.takes_context = true;
        assert_true(roster_add(&setup->roster, &decoder, NULL));
    }
    for (AssemblerKind kind = 0; kind < ASSEMBLER_KINDS; kind++)
        setup->assemblers.of[kind].isa = setup->isa;
    setup->under_test = all_decoders(setup->roster.count);
    assert_true(setup_complete(setup, NULL));
    setup->oracles[ORACLE_GNU_AS] = (Oracle){assemble_by_table, "GNU as"};
    setup->oracles[ORACLE_LLVM_MC] = (Oracle){assemble_by_table, "llvm-mc"};
}

/* Between blanks, each as input_text() has it. */
static GArray *inputs_from(const char *list) {
    GArray *inputs = input_array_new();
    g_auto(GStrv) each = g_strsplit(list, " ", -1);
    for (char **word = each; *word; word++) {
        Input input;
        assert_true(input_parse(*word, &input, NULL));
        input_append(inputs, input);
    }
    return inputs;
}
