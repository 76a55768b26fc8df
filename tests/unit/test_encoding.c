#include "isa/isa.h"
#include "unit.h"

static char *neighbours_of(const char *arch, const char *hex, Move move) {
    g_autoptr(Isa) isa = isa_load(arch, NULL, NULL);
    g_autoptr(GArray) neighbours = bytes_array_new();
    Bytes instruction = from_hex(hex);
    encoding_neighbours(&isa->encoding, &instruction, move, neighbours);
    GString *all = g_string_new(" ");
    for (size_t i = 0; i < neighbours->len; i++)
        g_string_append_printf(all, "%s ", bytes_hex(bytes_at(neighbours, i)).text);
    return g_string_free(all, FALSE);
}

static bool lists(const char *all, const char *hex) {
    g_autofree char *word = g_strdup_printf(" %s ", hex);
    return g_strrstr(all, word);
}

TEST(each_move_gives_its_own_neighbours) {
    static const struct {
        const char *arch;
        const char *hex;
        Move move;
        const char *near;
        const char *far;
    } rows[] = {
        {"x86_64", "6690", MOVE_PREFIX_BIT, "6790", "6691"},
        {"x86_64", "6690", MOVE_BIT, "6691", "6790"},
        {"x86_64", "a10000000000000000", MOVE_BIT, "a10000000000000080", "a10000000000000100"},
        {"x86_64", "6690", MOVE_TWO_BITS, "6693", "6791"},
        {"x86_64", "0f84", MOVE_OPCODE, "74", "0e85"},
        {"x86_64", "c5f858c0", MOVE_FIELD, "c58058c0", "c5f859c0"},
        {"x86_64", "c5f858c0", MOVE_TWO_FIELD_BITS, "c57c58c0", "c5f958c1"},
        {"x86_64", "2666f390", MOVE_FEWER_PREFIXES, "26f390", "2666f3"},
        {"x86_64", "654b90", MOVE_PLAINER_PREFIX, "654990", "654f90"},
        {"x86_32", "90", MOVE_MORE_PREFIXES, "6690", "4890"},
        {"s390x", "c0e500000010", MOVE_CUT, "c0e50000", "c0e500"},
        {"aarch64", "2000028b", MOVE_BIT, "2000028a", "2100028a"},
        {"riscv64", "53700242", MOVE_SMALL_FIELD, "53000242", "53600242"},
        {"ppc64", "7c000380", MOVE_SMALL_FIELD, "7c000000", "00000380"},
        {"aarch64", "2000028b", MOVE_OPCODE, "200002ff", "00028b"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autofree char *all = neighbours_of(rows[i].arch, rows[i].hex, rows[i].move);
        if (!lists(all, rows[i].near) || lists(all, rows[i].far) || lists(all, rows[i].hex))
            fail_msg("row %zu gives%s", i, all);
    }
}

TEST(prefixes_depend_on_the_mode) {
    static const struct {
        const char *arch;
        const char *hex;
        unsigned count;
    } rows[] = {{"x86_64", "664890", 2},
                {"x86_32", "664890", 1},
                {"x86_64", "6666", 1},
                {"aarch64", "6648028b", 0}};
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autoptr(Isa) isa = isa_load(rows[i].arch, NULL, NULL);
        Bytes bytes = from_hex(rows[i].hex);
        assert_int_equal(encoding_prefix_count(&isa->encoding, &bytes), rows[i].count);
    }
}

TEST(a_field_is_read_in_the_order_of_its_bits) {
    static const struct {
        const char *arch;
        const char *hex;
        const char *field;
        int value; /* -1 for none */
    } rows[] = {
        {"x86_64", "26c5f958c0", "VEX.pp", 1}, {"x86_64", "62f17c0058c0", "EVEX.vvvv", 15},
        {"x86_64", "62f1", "EVEX.U", -1},      {"x86_64", "c500", "VEX.L", 0},
        {"x86_32", "c500", "VEX.L", -1},       {"x86_64", "c5f958c0", "VEX.W", -1},
        {"ppc64", "41a10001", "BO", 13},       {"ppc64le", "0100a141", "BO", 13},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autoptr(Isa) isa = isa_load(rows[i].arch, NULL, NULL);
        Bytes bytes = from_hex(rows[i].hex);
        uint64_t value = 0;
        bool has_field = encoding_field_value(&isa->encoding, &bytes, rows[i].field, &value);
        assert_int_equal(has_field ? (int)value : -1, rows[i].value);
    }
}

RUN_TESTS(cmocka_unit_test(each_move_gives_its_own_neighbours),
          cmocka_unit_test(prefixes_depend_on_the_mode),
          cmocka_unit_test(a_field_is_read_in_the_order_of_its_bits))
