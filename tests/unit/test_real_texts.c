/* Properties of what real decoders print for random bytes, under every architecture and syntax. */
#include "base/words.h"
#include "explore/mask.h"
#include "oracle/assemble.h"
#include "oracle/find_assemblers.h"
#include "real_decoders.h"
#include "text/plain.h"

enum { INPUTS = 2000, ASSEMBLED = 300 };

static GPtrArray *normalised_texts(Decoders *decoders) {
    const Isa *isa = decoders->isa;
    g_autoptr(GArray) inputs = g_array_set_size(bytes_array_new(), INPUTS);
    for (size_t i = 0; i < INPUTS; i++)
        *bytes_at(inputs, i) = mask_draw(&(Mask){0}, 2, i, isa->encoding.max_length);
    GPtrArray *texts = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GString) again = g_string_new(NULL);
    g_auto(Answers) answers = {0};
    for (size_t d = 0; d < decoders->roster.count; d++) {
        const Decoder *decoder = &decoders->roster.at[d];
        if (decoder->dialect_file) /* a learnt spelling is not meant to be applied twice */
            continue;
        g_autoptr(Dialect) dialect =
            dialect_load(isa, (const char *[]){decoder->dialect, "common", NULL}, NULL);
        worker_set_ask_bytes(&decoders->workers, d, inputs, &answers);
        for (const Answer *answer = answers.at; answer < answers.at + INPUTS; answer++) {
            if (answer->kind != ANSWER_DECODED)
                continue;
            text_make_plain(isa, answer->text, text);
            dialect_respell(dialect, text, answer->length, 0);
            text_make_plain(isa, text->str, again);
            dialect_respell(dialect, again, answer->length, 0);
            if (!g_string_equal(text, again))
                fail_msg("%s on %s: '%s' becomes '%s', then '%s'", decoder->name, isa->name,
                         answer->text, text->str, again->str);
            g_ptr_array_add(texts, g_strdup(text->str));
        }
    }
    assert_true(texts->len > INPUTS / 20);
    return texts;
}

/* Pieces of assemblers' syntax that might reach past their own line. */
static const char *const fragments[] = {";",  "#", "/*", "*/", "//",    "/",  ":",  "$",    "!",
                                        "%",  "{", "}",  "(",  ")",     "[",  "]",  "<",    ">",
                                        "=",  ".", ",",  " ",  "1f",    "1b", "1:", ".end", ".text",
                                        "x:", "^", "*",  "-",  "{x=1}", "%%", "@",  "|"};

/* A sample of the texts, each followed by a copy that is cut or has a fragment in it. */
static GPtrArray *with_spoilt_copies(const GPtrArray *texts, GRand *random) {
    GPtrArray *mixed = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < ASSEMBLED; i++) {
        const char *text = texts->pdata[g_rand_int_range(random, 0, (int)texts->len)];
        GString *copy = g_string_new(text);
        gssize place = g_rand_int_range(random, 0, (int)copy->len + 1);
        if (g_rand_boolean(random))
            g_string_truncate(copy, (size_t)place);
        if (g_rand_int_range(random, 0, 4))
            g_string_insert(copy, place,
                            fragments[g_rand_int_range(random, 0, G_N_ELEMENTS(fragments))]);
        g_ptr_array_add(mixed, g_strdup(text));
        g_ptr_array_add(mixed, g_string_free(copy, FALSE));
    }
    return mixed;
}

/* The sound texts among the spoilt ones, against the sound ones alone and shuffled. */
static void compare_batches(const Assembler *assembler, const GPtrArray *texts, GRand *random) {
    g_autofree Assembly *mixed = g_new0(Assembly, texts->len);
    g_autofree Assembly *apart = g_new0(Assembly, texts->len);
    g_autoptr(GArray) all = g_array_new(FALSE, FALSE, sizeof(AssemblyJob));
    g_autoptr(GArray) sound = g_array_new(FALSE, FALSE, sizeof(AssemblyJob));
    for (size_t i = 0; i < texts->len; i++) {
        g_array_append_vals(all, &(AssemblyJob){texts->pdata[i], &mixed[i]}, 1);
        if (i % 2 == 0)
            g_array_insert_vals(sound, (guint)g_rand_int_range(random, 0, (int)sound->len + 1),
                                (&(AssemblyJob){texts->pdata[i], &apart[i]}), 1);
    }
    g_autoptr(GStringChunk) messages = g_string_chunk_new(1 << 12);
    assemble_batch(assembler, NULL, all, messages);
    assemble_batch(assembler, NULL, sound, messages);
    size_t clean = 0;
    for (size_t i = 0; i < texts->len; i += 2) {
        clean += apart[i].status == ASSEMBLY_CLEAN;
        if (mixed[i].status != apart[i].status ||
            g_strcmp0(mixed[i].message, apart[i].message) != 0 ||
            !bytes_equal(&mixed[i].bytes, &apart[i].bytes))
            fail_msg("%s for %s: '%s' gives '%s' (%s) after '%s', and otherwise '%s' (%s)",
                     assembler->path, assembler->isa->name, (char *)texts->pdata[i],
                     bytes_hex(&mixed[i].bytes).text, mixed[i].message,
                     i ? (char *)texts->pdata[i - 1] : "", bytes_hex(&apart[i].bytes).text,
                     apart[i].message);
    }
    bool knows_a_part =
        assembler->kind == ASSEMBLER_LLVM && g_str_equal(assembler->isa->name, "m68k");
    assert_true(clean > (knows_a_part ? ASSEMBLED / 10 : ASSEMBLED / 2));
}

static void test_syntax(const char *arch, const char *syntax) {
    g_autoptr(Decoders) decoders = decoders_open_in(arch, syntax, NULL);
    g_autoptr(GPtrArray) texts = normalised_texts(decoders);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(GPtrArray) mixed = with_spoilt_copies(texts, random);
    Assemblers assemblers = {0};
    assemblers_find(&assemblers, decoders->isa, NULL, NULL, NULL);
    for (AssemblerKind kind = 0; kind < ASSEMBLER_KINDS; kind++) {
        if (assemblers.of[kind].dialect)
            compare_batches(&assemblers.of[kind], mixed, random);
        else
            print_message("%s for %s is not installed\n", assembler_title(kind), arch);
    }
    assemblers_clear(&assemblers);
}

TEST(normalising_twice_and_batching_change_nothing) {
    g_autoptr(GPtrArray) names = isa_shipped_names();
    for (size_t i = 0; i < names->len; i++) {
        g_autoptr(Isa) isa = isa_load(names->pdata[i], NULL, NULL);
        g_auto(GStrv) syntaxes = split_words(isa_value(isa, "syntaxes"));
        for (size_t s = 0; s < MAX(g_strv_length(syntaxes), 1); s++)
            test_syntax(names->pdata[i], syntaxes[s]);
    }
}

RUN_TESTS(cmocka_unit_test(normalising_twice_and_batching_change_nothing))
