/* The rules for details, on lines that stand for decoders and on made-up effects. */
#include "details/access.h"
#include "details/claims_json.h"
#include "details/operands.h"
#include "details/values.h"
#include "unit.h"

#define LISTS "p:15:0 "

typedef struct {
    const char *text;
    const char *lines[3]; /* the first is judged; the second is of its family */
    const char *seen;     /* a line of what execution shows; NULL if it was not run */
    const char *faults;   /* a doubt ends in ? */
    const char *kept;
} Row;

static Effects effects_of(const Units *units, const Row *row) {
    Claims seen;
    claims_parse(units, row->seen ? row->seen : "", &seen);
    Effects effects = {
        .execution = row->seen ? EXECUTION_RAN : EXECUTION_NONE,
        .reads = seen.items[ASPECT_READS],
        .writes = seen.items[ASPECT_WRITES],
        .kept = units_named(units, row->kept ? row->kept : "", row->kept ? strlen(row->kept) : 0),
        .reads_memory = has_units(seen.items[ASPECT_MEMORY_READ]),
        .writes_memory = has_units(seen.items[ASPECT_MEMORY_WRITE]),
        .least_size = seen.size,
        .jumps = has_units(seen.items[ASPECT_FLOW]),
        .links = has_unit(seen.items[ASPECT_FLOW], FLOW_CALL)};
    memset(&effects.watched, UINT8_MAX, sizeof effects.watched);
    return effects;
}

static char *faults_in_words(const GArray *faults) {
    GString *words = g_string_new(NULL);
    for (size_t i = 0; i < faults->len; i++) {
        const DetailFault *fault = &g_array_index(faults, DetailFault, i);
        g_string_append_printf(words, "%s%s %s %s%s", i ? ", " : "", aspect_name(fault->aspect),
                               fault->item, should_name(fault->should), fault->is_doubt ? "?" : "");
    }
    return g_string_free(words, FALSE);
}

static void check_rows(const char *arch, const Row *rows, size_t count) {
    g_autoptr(Isa) isa = isa_load(arch, NULL, NULL);
    g_autoptr(DetailRules) rules = detail_rules_load(isa, NULL);
    const Units *units = detail_rules_units(rules);
    const Roster roster = {{{"own", "a", "one"}, {"kin", "b", "one"}, {"other", "c", "two"}}, 3};
    for (const Row *row = rows; row < rows + count; row++) {
        Effects effects = effects_of(units, row);
        DetailCase known = {isa, rules, &roster, "a fake", .effects = &effects};
        for (size_t d = 0; d < roster.count; d++) {
            known.voices |= row->lines[d] ? only_decoder(d) : 0;
            claims_parse(units, row->lines[d] ? row->lines[d] : "", &known.claims[d]);
        }
        conventions_add(rules, row->text, &known.conventions);
        known.has_target = text_target_offset(row->text, (int64_t *)&known.target);
        Shown shown;
        shown_parse(isa, units, row->text, &shown);
        g_autoptr(GArray) faults = g_array_new(FALSE, FALSE, sizeof(DetailFault));
        g_autoptr(GStringChunk) strings = g_string_chunk_new(256);
        Review review = {&known, 0, &shown, faults, strings};
        find_range_faults(&review);
        find_access_faults(&review);
        find_size_and_flow_faults(&review);
        find_target_fault(&review);
        find_operand_faults(&review);
        g_autofree char *found = faults_in_words(faults);
        if (!g_str_equal(found, row->faults))
            fail_msg("'%s' with '%s': expected '%s', got '%s'", row->text, row->lines[0],
                     row->faults, found);
    }
}

#define CHECK_ROWS(arch, ...)                                                                      \
    static const Row rows[] = {__VA_ARGS__};                                                       \
    check_rows(arch, rows, G_N_ELEMENTS(rows))

#define CMP "r:1:x0 r:1:x1 r:2:nzcv"

TEST(what_execution_shows_must_be_listed) {
    CHECK_ROWS("aarch64", {"cmp x0,x1", {LISTS CMP}, CMP, ""},
               {"cmp w0,w1", {LISTS "r:1:w1 r:2:nzcv"}, CMP, "reads w0 present"},
               {"cmp x0,x1", {LISTS "r:1:x0 r:1:x1"}, CMP, "writes nzcv present"},
               {"cmp x0,x1", {""}, CMP, ""}, {"cmp x0,x1", {"p:15:1"}, CMP, ""},
               {"cmp x0,x1", {"p:2:0 r:2:nzcv"}, CMP, ""},
               {"cmp x0,x1", {LISTS "r:1:x0 cut"}, CMP, ""},
               {"ld1 {v0.b,v1.b},[x2]",
                {LISTS "r:2:q0_q1 r:1:x2"},
                "r:2:z0 r:2:z1 m:1:0",
                "memory-read memory present"});
}

TEST(one_name_is_one_fault_however_many_units_it_has) {
    CHECK_ROWS("arm", {"vmov q1,q0", {LISTS "r:1:q0"}, "r:2:q1", "writes q1 present"});
}

TEST(without_execution_an_omission_needs_two_voices) {
    CHECK_ROWS(
        "aarch64",
        {"cmp x0,x1", {LISTS "r:1:x0 r:1:x1", LISTS CMP, LISTS CMP}, NULL, "writes nzcv present"},
        {"cmp x0,x1", {LISTS "r:1:x0 r:1:x1", LISTS CMP}, NULL, "writes nzcv present?"},
        {"cmp x0,x1", {LISTS "r:1:x0 r:1:x1", LISTS CMP, LISTS "r:1:x0 r:1:x1"}, NULL, ""},
        /* The text is the second. */
        {"cmp x0,x1", {LISTS "r:1:x1 r:2:nzcv", LISTS CMP}, NULL, "reads x0 present"},
        /* A write that keeps a part may be called a read, or not. */
        {"movk x0,#1",
         {LISTS "r:2:x0", LISTS "r:3:x0", LISTS "r:3:x0"},
         NULL,
         "reads x0 present?"});
}

TEST(an_excess_needs_execution_and_every_other_decoder) {
    CHECK_ROWS(
        "aarch64", {"cmp x0,x1", {LISTS CMP " r:2:x0", LISTS CMP}, CMP, "writes x0 absent"},
        {"cmp x0,x1", {LISTS CMP " r:2:x0"}, CMP, ""},
        {"cmp x0,x1", {LISTS CMP " r:2:x0", LISTS CMP, LISTS CMP}, NULL, "writes x0 absent?"},
        {"cmp x0,x1", {LISTS CMP " r:2:x0", LISTS CMP, LISTS CMP " r:2:x0"}, CMP, ""},
        {"cmp x0,x1", {"p:15:2 " CMP " r:2:x0", LISTS CMP}, CMP, ""},
        /* The other knows nothing of it; it had no effect; its operands cancel; it merges. */
        {"cmp x0,x1", {LISTS CMP, LISTS}, "r:2:nzcv", "reads x0 absent?, reads x1 absent?"},
        {"cmp x0,x1", {LISTS CMP " r:2:x0", LISTS CMP}, "", "writes x0 absent?"},
        {"eor x0,x0,x0", {LISTS "r:3:x0", LISTS "r:2:x0"}, "r:2:x0", "reads x0 absent?"},
        {"movk x0,#1", {LISTS "r:3:x0", LISTS "r:2:x0"}, "r:2:x0", "reads x0 absent?", "x0"},
        /* By convention. */
        {"blr x0",
         {LISTS "r:1:x0 r:1:sp r:2:lr f:call", LISTS "r:1:x0 r:2:x30 f:call"},
         "r:1:x0 r:2:x30 f:call",
         ""});
}

#define LOAD LISTS "r:1:rbx r:2:rax "

TEST(a_size_is_at_least_what_is_used) {
    CHECK_ROWS("x86_64", {"mov (%rbx),%rax", {LOAD "m:1:4"}, "m:1:8", "memory-size 8 equal"},
               {"mov (%rbx),%rax", {LOAD "m:1:16"}, "m:1:8", ""},
               {"mov (%rbx),%rax", {LOAD "m:1:16", LOAD "m:1:8"}, "m:1:8", "memory-size 8 equal"},
               {"mov (%rbx),%rax", {LOAD "m:1:16", LOAD "m:1:8"}, NULL, "memory-size 8 equal?"},
               {"mov (%rbx),%rax",
                {LOAD "m:1:16", LOAD "m:1:8", LOAD "m:1:8"},
                NULL,
                "memory-size 8 equal"},
               {"mov (%rbx),%rax", {LOAD "m:1:0", LOAD "m:1:8"}, "m:1:8", ""});
}

TEST(flow_and_targets) {
    CHECK_ROWS("aarch64", {"bl .+8", {"p:8:0 f:jump"}, "f:call", "flow call present"},
               {"bl .+8", {"p:8:0 f:call f:jump t:8"}, "f:call", ""},
               {"bl .+8",
                {"p:8:0 f:return", "p:8:0 f:call"},
                NULL,
                "flow call present, flow return absent"},
               {"b .+8", {"p:8:0", "p:8:0 f:jump"}, NULL, "flow jump present"},
               {"b .+8", {"p:8:0 f:jump t:12"}, NULL, "target 0x8 equal"},
               {"b .+8", {"p:40:0 f:jump", "t:8"}, NULL, "target 0x8 equal"},
               {"b .+8", {"p:8:0 f:jump", "t:8"}, NULL, ""},
               {"ret", {"p:8:0 f:jump"}, "f:jump", "flow return present"},
               {"br x0", {"p:8:0 f:leap f:jump"}, NULL, "flow leap absent"});
}

#define OPERANDS "p:16:0 s o:0:"

TEST(operands_say_what_the_text_says) {
    CHECK_ROWS(
        "aarch64", {"ldr x0, [sp, #0x10]!", {OPERANDS "x0 s o:2:sp n:5:16 n:8:1"}, NULL, ""},
        {"ldr x0, [sp, #0x10]!",
         {OPERANDS "x0 s o:2:sp n:5:16 n:8:0"},
         NULL,
         "operands write-back present"},
        {"ldr x0, [x1], #8", {OPERANDS "x0 s o:2:x1 n:5:8 n:8:1"}, NULL, ""},
        {"ldr x0, [x1, #-8]", {OPERANDS "x0 s o:2:x1 n:5:8"}, NULL, "operands -8 equal"},
        {"ldr x0, [x1]", {OPERANDS "x0 s o:2:x1 n:5:8"}, NULL, "operands 8 absent"},
        {"ldr x0, [x1]", {OPERANDS "w0 s o:2:x1"}, NULL, "operands x0 equal"},
        {"ldr x0, [x1, x2]",
         {OPERANDS "x0 s o:2:x2 o:3:x1"},
         NULL,
         "operands x1 equal, operands x2 equal"},
        {"ldr x0, [x1, x2, lsl #3]",
         {OPERANDS "x0 s o:2:x1 o:3:x2 n:6:0"},
         NULL,
         "operands 3 present"},
        {"add x0, x1, x2, lsl #3",
         {OPERANDS "x0 s o:0:x1 s o:0:x2 o:6:asr n:6:3"},
         NULL,
         "operands asr absent"},
        {"mov x29, #0xffffffff", {OPERANDS "fp s n:0:-1"}, NULL, ""},
        {"mov v0.b[3], w1", {OPERANDS "q0 n:7:2 s o:0:w1"}, NULL, "operands 3 equal"},
        {"mrs x0, nzcv", {"p:16:1 s o:0:x0 s"}, NULL, ""},
        {"mov x0, x1", {OPERANDS "x0 s o:0:x1 x:access:127"}, NULL, "operands access absent"});
}

TEST(any_line_is_json) {
    static const char *const rows[][2] = {
        {"", "{}"},
        {"p:3:1 p:4:0 r:2:x0 r:2:x0", "{\"writes\":[\"x0\"],\"memory\":[]}"},
        {"p:28:0 m:3:8 f:call t:-1 s o:2:rax n:4:1 n:5:8 s",
         "{\"memory\":[{\"access\":\"rw\",\"size\":8}],\"flow\":[\"call\"],\"operands\":[{\"base\":"
         "\"rax\",\"displacement\":\"8\"},{}],\"target\":\"0xffffffffffffffff\"}"},
        {"p:1:0 r:1:a\"b\\ : :: r", "{\"reads\":[\"a\"]}"}};
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autoptr(GString) json = g_string_new(NULL);
        claims_append_json(rows[i][0], json);
        assert_string_equal(json->str, rows[i][1]);
    }
}

RUN_TESTS(cmocka_unit_test(what_execution_shows_must_be_listed),
          cmocka_unit_test(one_name_is_one_fault_however_many_units_it_has),
          cmocka_unit_test(without_execution_an_omission_needs_two_voices),
          cmocka_unit_test(an_excess_needs_execution_and_every_other_decoder),
          cmocka_unit_test(a_size_is_at_least_what_is_used), cmocka_unit_test(flow_and_targets),
          cmocka_unit_test(operands_say_what_the_text_says), cmocka_unit_test(any_line_is_json))
