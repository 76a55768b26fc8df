/* Instructions, really run: natively, and under qemu-user. */
#include "execute/executor.h"
#include "execute/stub.h"
#include "oracle/find_assemblers.h"
#include "unit.h"

#include <glib/gstdio.h>
#include <inttypes.h>
#include <unistd.h>

typedef struct {
    Isa *isa;
    Units *units;
    Platform *platform;
    Executor *executor;
} Bench;

static void bench_close(Bench *bench) {
    g_clear_pointer(&bench->executor, executor_free);
    g_clear_pointer(&bench->platform, platform_free);
    units_free(bench->units);
    isa_free(bench->isa);
}

/* Skips the test, saying why, if the emulator or the assemblers are absent. */
static Bench bench_open(const char *arch) {
    g_autoptr(GError) error = NULL;
    Bench bench = {isa_load(arch, NULL, NULL)};
    bench.units = units_load(bench.isa->file, NULL);
    bench.platform = platform_load(bench.isa, bench.units, &error);
    Assemblers assemblers = {0};
    if (!bench.platform || !assemblers_find(&assemblers, bench.isa, NULL, NULL, &error)) {
        print_message("%s\n", error->message);
        bench_close(&bench);
        skip();
        abort(); /* skip() does not return, which the analyser cannot see */
    }
    stub_build(bench.platform, &assemblers, &error);
    assemblers_clear(&assemblers);
    assert_no_error(error);
    bench.executor = executor_new(bench.platform);
    return bench;
}

static void append_units(GString *words, const char *label, const Units *units, UnitSet set) {
    g_string_append(words, has_units(set) ? label : "");
    FOR_EACH_UNIT (unit, set) {
        g_string_append_printf(words, " %s", units->names[unit]);
    }
}

/* `row` is the hex, and then the effects. */
static void assert_effects(const Bench *bench, const char *row) {
    g_autoptr(GString) words = g_string_new_len(row, (gssize)strcspn(row, " "));
    Bytes instruction = from_hex(words->str);
    Effects effects;
    executor_observe(bench->executor, &instruction, &(Hints){.wants_size = true}, &effects);
    g_string_append(words, effects.execution == EXECUTION_UNDEFINED ? " undefined" : "");
    g_string_append(words, effects.execution == EXECUTION_NONE ? " unknown" : "");
    append_units(words, " reads", bench->units, effects.reads);
    append_units(words, " writes", bench->units, effects.writes);
    if (effects.reads_memory || effects.writes_memory)
        g_string_append_printf(words, " %s%s%u", effects.reads_memory ? "r" : "",
                               effects.writes_memory ? "w" : "", effects.least_size);
    if (effects.jumps)
        g_string_append(words, effects.links ? " calls" : " jumps");
    if (effects.has_offset)
        g_string_append_printf(words, " %+" PRId64, effects.offset);
    assert_string_equal(words->str, row);
}

static void assert_rows(const char *arch, const char *const *rows) {
    Bench bench = bench_open(arch);
    for (; *rows; rows++)
        assert_effects(&bench, *rows);
    bench_close(&bench);
}

#define ROWS(...) ((const char *const[]){__VA_ARGS__, NULL})

TEST(x86_64) {
    assert_rows("x86_64",
                ROWS("4801d8 reads rax rbx writes rax rflags",
                     "850b reads rcx rbx writes rflags r4", "88d8 reads rbx writes rax",
                     "480f44c3 reads rbx rflags writes rax", "f5 reads rflags writes rflags",
                     "d8c1 reads st(0) st(1) writes st(0)", "dec1 reads st(0) st(1) writes st(1)",
                     "0f58c1 reads zmm0 zmm1 writes zmm0",
                     "e8fb000000 reads rsp writes rsp w8 calls +256",
                     "c3 reads rsp writes rsp r8 jumps", "48011b reads rbx writes rflags rw8",
                     "f3aa reads rax rcx rdi rflags writes rcx rdi w1", "0f0b undefined",
                     "0f31 unknown", "f4 unknown", "0f05 unknown"));
}

TEST(x86_32) {
    assert_rows("x86_32",
                ROWS("50 reads rsp rax writes rsp w4", "d8c1 reads st(0) st(1) writes st(0)",
                     "0f58c1 reads zmm0 zmm1 writes zmm0", "cd80 unknown"));
}

TEST(aarch64) {
    assert_rows("aarch64",
                ROWS("1f0001eb reads x0 x1 writes nzcv", "200000f9 reads x0 x1 w8",
                     "2000a0f2 writes x0", "2000a204 reads z1 z2 writes z0",
                     "00008180 reads z0 z1 p0 za writes za", "00003fd6 reads x0 writes x30 calls",
                     "40000054 reads nzcv jumps +8", "00000000 undefined", "010000d4 unknown",
                     "00005ed4 unknown"));
}

TEST(arm_and_thumb) {
    assert_rows("arm", ROWS("02008110 reads r1 r2 cpsr writes r0",
                            "010b30ee reads s0 s1 s2 s3 writes s0 s1",
                            "000000fa writes r14 calls +8", "563412ef unknown"));
    assert_rows("thumb", ROWS("8818 reads r1 r2 writes r0 cpsr",
                              "02bd reads r13 writes r1 r13 r8 jumps", "abdf unknown"));
}

TEST(power_and_riscv) {
    assert_rows("ppc64",
                ROWS("4e800021 reads lr writes lr calls", "10221800 reads v2 v3 writes v1"));
    assert_rows("ppc64le", ROWS("10008241 reads cr jumps +16", "02000044 unknown"));
    assert_rows("ppc32", ROWS("7c642a14 reads r4 r5 writes r3", "fc22182a reads f2 f3 writes f1"));
    assert_rows("riscv64",
                ROWS("ef000001 writes x1 calls +16", "98c3 reads x14 x15 w4", "73000000 unknown"));
}

static void assert_no_open_file(void) {
    g_autofree char *list = g_strdup_printf("/proc/self/task/%d/children", getpid());
    g_autofree char *children = NULL;
    assert_true(g_file_get_contents(list, &children, NULL, NULL));
    g_autofree char *path = g_strdup_printf("/proc/%s/fd", g_strstrip(children));
    g_autoptr(GDir) files = g_dir_open(path, 0, NULL);
    assert_non_null(files);
    assert_null(g_dir_read_name(files));
}

/* Each payload is several instructions that would remove the file "v", with nothing in the
 * architecture's file to hold them back. After each, the next instruction must run as ever. */
static void assert_harmless(const char *arch, const char *const *payloads, const char *next) {
    g_autofree char *home = g_get_current_dir();
    g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
    Bench bench = bench_open(arch);
    assert_int_equal(g_chdir(folder), 0);
    assert_true(g_file_set_contents("v", "", 0, NULL));
    g_clear_pointer(&bench.platform->never, pattern_free);
    /* Without the trap flag, which would stop each payload after one instruction. */
    for (size_t i = 0; bench.platform->is_native && i < bench.platform->area_count; i++) {
        bench.platform->areas[i].set = (Bytes){0};
        bench.platform->trap = from_hex("0f0b");
    }
    for (; *payloads; payloads++) {
        Bytes payload = from_hex(*payloads);
        Effects effects;
        executor_observe(bench.executor, &payload, &(Hints){0}, &effects);
        assert_true(g_file_test("v", G_FILE_TEST_EXISTS));
        assert_int_equal(effects.execution, EXECUTION_NONE);
        assert_effects(&bench, next);
        assert_no_open_file();
    }
    bench_close(&bench);
    assert_int_equal(g_remove("v") | g_chdir(home) | g_rmdir(folder), 0);
}

TEST(nothing_reaches_the_host_from_this_processor) {
    assert_harmless("x86_64",
                    ROWS("488d3d08000000 b857000000 0f05 cc 7600", /* unlink */
                         "bb0d0800a0 b80a000000 cd80 cc 7600",     /* the same by int 0x80 */
                         "b80a000000 0f05", /* mprotect, which the stub may call */
                         "ebfe",            /* an endless loop */
                         "48bf0000000006000000 b9ffff0000 f3aa ebfe"), /* stores over the mailbox
                                                                          and the frame */
                    "4889d8 reads rbx writes rax");
    assert_harmless("x86_32", ROWS("bb0d080030 b80a000000 cd80 cc 7600", "ebfe"),
                    "89d8 reads rbx writes rax");
}

TEST(nothing_reaches_the_host_from_an_emulator) {
    assert_harmless(
        "aarch64",
        ROWS("600c8092 a1000010 020080d2 680480d2 010000d4 000020d4 76000000",        /* unlinkat */
             "61000010 c00180d2 00005ed4 1c08003000000000 0100000000000000 76000000", /* semihosting
                                                                                       */
             "00000014",                                               /* an endless loop */
             "0000a8d2 010082d2 1f7c81a8 210400f1 c1ffff54 00000014"), /* stores over the mailbox
                                                                          and the frame */
        "e00301aa reads x1 writes x0");
    assert_harmless("arm",
                    ROWS("08008fe2 0a70a0e3 000000ef ffdeffe7 76000000",
                         "08108fe2 0e00a0e3 563412ef ffdeffe7 18080030 01000000 76000000"),
                    "0100a0e1 reads r1 writes r0");
}

RUN_TESTS(cmocka_unit_test(x86_64), cmocka_unit_test(x86_32), cmocka_unit_test(aarch64),
          cmocka_unit_test(arm_and_thumb), cmocka_unit_test(power_and_riscv),
          cmocka_unit_test(nothing_reaches_the_host_from_this_processor),
          cmocka_unit_test(nothing_reaches_the_host_from_an_emulator))
