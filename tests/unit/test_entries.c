#include "unit.h"

#include "text/entry.h"

static void expect(const char *arch, const char *source, const char *before, const char *after) {
    g_autoptr(Isa) isa = isa_load(arch, NULL, NULL);
    g_autoptr(Entry) entry = entry_parse(isa, source, NULL);
    assert_non_null(entry);
    g_autoptr(GString) text = g_string_new(before);
    Bytes bytes = {6, {0x8b, 0x05, 0x10}};
    bool changed = entry_apply(entry, text, &(Site){bytes.size, 0x1002, &bytes});
    assert_string_equal(text->str, after);
    assert_true(changed != g_str_equal(before, after));
}

TEST(a_match_takes_whole_words) {
    expect("aarch64", "`rN` => `xN`", "add r1,r22,sr3,r4d", "add x1,x22,sr3,r4d");
    expect("aarch64", "`8` => `9`", "mov 8,-8,18", "mov 9,-8,18");
    expect("aarch64", "`,REG,` => `,%REG,`  ; a remark", "a x0,x1,x2,x3", "a x0,%x1,%x2,x3");
}

TEST(anchors_hold_at_the_mnemonic_and_the_end) {
    expect("x86_64", "^`jz` => `je`", "ds jz jz", "ds je jz");
    expect("x86_64", "^`WORD.lock` => `lock WORD`", "or.lock [rax],al", "lock or [rax],al");
    expect("x86_64", "`,1`$ => ``", "shl a,1,1", "shl a,1");
    expect("x86_64", "^`db` => invalid", "db 15", "");
    expect("x86_64", "`REG` => `%REG`", "fs not bp", "fs not %bp");
}

TEST(a_slot_that_stands_twice_takes_equal_texts) {
    const char *source = "^`add OP1,OP1,OP2`$ => `add OP1,OP2`";
    expect("arm", source, "add r0,r0,[r1,#2]", "add r0,[r1,#2]");
    expect("arm", source, "add r0,r1,r2", "add r0,r1,r2");
}

TEST(hex_spares_registers_and_mnemonics) {
    expect("x86_64", "`HEXh` => `0xHEX`", "add ah,[rax-0a8h],0fffffffffffffff0h",
           "add ah,[rax-168],-16");
    expect("ppc64", "`HEX` => `0xHEX`", "fadd f1,1c", "fadd f1,28");
    expect("ppc64", "`&HEX` => `0xHEX`", "b &f0", "b 240");
}

TEST(an_address_becomes_an_offset) {
    expect("x86_64", "`[N` => `[rip+N` from=end", "inc [4096]", "inc [rip-8]");
    expect("thumb", "`[N` => `[pc,#N` from=aligned-4", "ldr r0,[4108]", "ldr r0,[pc,#8]");
    const char *guarded = "`[N` => `[rip+N` from=end if-encoded";
    expect("x86_64", guarded, "inc [4120]", "inc [rip+16]");
    expect("x86_64", guarded, "inc [16]", "inc [16]");
}

RUN_TESTS(cmocka_unit_test(a_match_takes_whole_words),
          cmocka_unit_test(anchors_hold_at_the_mnemonic_and_the_end),
          cmocka_unit_test(a_slot_that_stands_twice_takes_equal_texts),
          cmocka_unit_test(hex_spares_registers_and_mnemonics),
          cmocka_unit_test(an_address_becomes_an_offset))
