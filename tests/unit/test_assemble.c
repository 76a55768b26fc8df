/* Batches, with the real GNU as and llvm-mc. */
#include "oracle/assembly_cache.h"
#include "oracle/find_assemblers.h"
#include "unit.h"

/* A text and its bytes; NULL if it must not assemble cleanly. Texts between the good ones try to
 * reach their neighbours. */
typedef const char *const Line[2];

static Line x86_64[] = {
    {"add %rbx,%rax", "4801d8"},
    {"frobnicate %rax", NULL},
    {"nop", "90"},
    {"add %rbx,%eax", NULL},
    {"add rax,%rbx", NULL},
    {"mov $223,%ah", "b4df"},
    {"nop;nop", NULL},
    {"nop\nnop", NULL},
    {".end", NULL},
    {".code16", NULL},
    {"inc %eax", "ffc0"},
    {".include \"absent.s\"", NULL},
    {".byte 144", NULL},
    {"nop /*", NULL},
    {"ret", "c3"},
    {"*/ nop", NULL},
    {"here: nop", NULL},
    {"here = 5", NULL},
    {"push $here", NULL},
    {"jmp S0", NULL},
    {"push $'", NULL},
    {"push $\"", NULL},
    {"nop \\", NULL},
    {"\033[31mnop", NULL},
    {"nop \xff", NULL},
    {"", NULL},
    {"# 1", NULL},
    {"lock .end", NULL},
    {"jmp .+2", "eb00"},
    {"hlt", "f4"},
};

static Line aarch64[] = {
    {"add x0,x1,x2", "2000028b"},   {"movprfx z0,z1", "20bc2004"}, {"nop", "1f2003d5"},
    {"ldr x0,x32", NULL},           {"add x0,x1,w2,w3", NULL},     {"ldr x0,=305419896", NULL},
    {"x5 .req x1", NULL},           {"mov x5,x2", "e50302aa"},     {".arch armv8-a", NULL},
    {"cas x0,x1,[x2]", "417ca0c8"}, {"ldr s2,.text", NULL},
};

static Line ppc64[] = {
    {"add 3,3,4", "7c632214"},
    {"paddi 3,4,5,0", "0600000038640005"},
    {"rlwinm. 13,31,9,26,1,1,1", NULL},
    {"addi 3,4,99999", NULL},
    {"blr", "4e800020"},
};

static void assert_result(const Assembler *assembler, Line line, const Assembly *result) {
    bool is_right = line[1] ? result->status == ASSEMBLY_CLEAN &&
                                  g_str_equal(bytes_hex(&result->bytes).text, line[1])
                            : result->status > ASSEMBLY_CLEAN && *result->message;
    if (!is_right)
        fail_msg("%s on '%s' gives '%s' and says: %s", assembler->path, line[0],
                 bytes_hex(&result->bytes).text, result->message ? result->message : "nothing");
}

/* Each order has every line several times, and so with many neighbours and alignments. */
static void assemble_shuffled(const Assembler *assembler, Line *lines, size_t count, guint32 seed) {
    enum { COPIES = 12 };
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(GArray) jobs = g_array_new(FALSE, FALSE, sizeof(AssemblyJob));
    g_autofree Assembly *results = g_new0(Assembly, count * COPIES);
    for (size_t i = 0; i < count * COPIES; i++)
        g_array_insert_vals(jobs, (guint)g_rand_int_range(random, 0, (int)i + 1),
                            (&(AssemblyJob){lines[i % count][0], &results[i]}), 1);
    g_autoptr(GStringChunk) messages = g_string_chunk_new(256);
    assemble_batch(assembler, NULL, jobs, messages);
    for (size_t i = 0; i < count * COPIES; i++) {
        assert_result(assembler, lines[i % count], &results[i]);
        assert_int_equal(g_strcmp0(results[i].message, results[i % count].message), 0);
    }
}

static void test_lines(const char *arch, Line *lines, size_t count) {
    Isa *isa = isa_load(arch, NULL, NULL);
    Assemblers assemblers = {0};
    GError *error = NULL;
    assemblers_find(&assemblers, isa, NULL, NULL, &error);
    bool has_both = assemblers.of[ASSEMBLER_GNU].path && assemblers.of[ASSEMBLER_LLVM].path;
    for (AssemblerKind kind = 0; kind < ASSEMBLER_KINDS; kind++) {
        for (guint32 seed = 0; assemblers.of[kind].path && seed < 2; seed++) {
            assert_no_error(error);
            assemble_shuffled(&assemblers.of[kind], lines, count, seed);
        }
    }
    g_clear_error(&error);
    assemblers_clear(&assemblers);
    isa_free(isa);
    if (!has_both) {
        print_message("an assembler for %s is not installed\n", arch);
        skip();
    }
}

TEST(x86_lines_keep_their_own_results) {
    test_lines("x86_64", x86_64, G_N_ELEMENTS(x86_64));
}

TEST(aarch64_lines_keep_their_own_results) {
    test_lines("aarch64", aarch64, G_N_ELEMENTS(aarch64));
}

TEST(power_lines_keep_their_own_results) {
    test_lines("ppc64", ppc64, G_N_ELEMENTS(ppc64));
}

static Assembly through_cache(const Assembler *assembler, char *const *options, const char *text,
                              const char *context, GStringChunk *messages) {
    Assembly result = {0};
    g_autoptr(GArray) jobs = g_array_new(FALSE, FALSE, sizeof(AssemblyJob));
    g_array_append_vals(jobs, &(AssemblyJob){text, &result, context}, 1);
    assemble_through_cache(assembler, options, jobs, messages);
    return result;
}

/* The second turn has no program to start. */
TEST(the_cache_keeps_results_apart_by_text_context_and_options) {
    Isa *isa = isa_load("thumb", NULL, NULL);
    Assemblers assemblers = {0};
    bool is_installed =
        assemblers_find(&assemblers, isa, NULL, NULL, NULL) && assemblers.of[ASSEMBLER_GNU].path;
    Assembler gnu = assemblers.of[ASSEMBLER_GNU];
    char *const oldest[] = {"-march=armv4t", "-mthumb", NULL};
    for (int turn = 0; is_installed && turn < 2; turn++) {
        g_autoptr(GStringChunk) messages = g_string_chunk_new(256);
        Assembly results[] = {through_cache(&gnu, NULL, "addeq r0,r1,r2", "it eq", messages),
                              through_cache(&gnu, NULL, "addeq r0,r1,r2", "it ne", messages),
                              through_cache(&gnu, NULL, "rev r0,r1", NULL, messages),
                              through_cache(&gnu, oldest, "rev r0,r1", NULL, messages)};
        assert_result(&gnu, (Line){"addeq", "8818"}, &results[0]);
        assert_non_null(strstr(results[1].message, "incorrect condition"));
        assert_result(&gnu, (Line){"rev", "08ba"}, &results[2]);
        assert_non_null(strstr(results[3].message, "does not support"));
        gnu.path = "false";
    }
    assemblers_clear(&assemblers);
    isa_free(isa);
    if (!is_installed) {
        print_message("GNU as for thumb is not installed\n");
        skip();
    }
}

RUN_TESTS(cmocka_unit_test(the_cache_keeps_results_apart_by_text_context_and_options),
          cmocka_unit_test(x86_lines_keep_their_own_results),
          cmocka_unit_test(aarch64_lines_keep_their_own_results),
          cmocka_unit_test(power_lines_keep_their_own_results))
