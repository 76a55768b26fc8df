#include "report/record_json.h"
#include "store/pack.h"
#include "unit.h"

static const char aspects[] =
    "{\"details\":{\"reads\":[\"r1\"]},\"faults\":["
    "{\"aspect\":\"reads\",\"item\":\"r2\",\"should\":\"present\",\"reason\":\"a\\tb\","
    "\"cause\":\"0123456789ab\"},"
    "{\"aspect\":\"writes\",\"item\":\"r3\",\"should\":\"absent\",\"reason\":\"c\","
    "\"cause\":\"ba9876543210\"}]}";

static Record placed_record(void) {
    Record record = {.count = 3,
                     .of = {{2, "addeq r0, r1, r2", VERDICT_CORRECT, "fine", .aspects = aspects},
                            {.verdict = VERDICT_CORRECT, .reason = "", .is_absent = true},
                            {2, "adds r0, r1, r2", VERDICT_CORRECT, "fine", .is_unplaced = true}}};
    assert_true(input_parse("08bf+8818@0xffffffff00001000", &record.input, NULL));
    return record;
}

TEST(a_record_keeps_its_placement_and_its_rulings_by_aspect) {
    Record record = placed_record();
    g_autoptr(GString) lines = g_string_new(NULL);
    pack_add(lines, &record, true);
    char *rest = lines->str;
    Record read;
    assert_true(pack_next(&rest, record.count, &read));
    assert_true(input_equal(&read.input, &record.input));

    DecoderNames names = {"thumb", 3, {"full", "absent", "old"}, all_decoders(3)};
    g_autoptr(json_t) object = record_json(&names, &read, &(Place){0});
    Input input = json_input(object, "hex");
    assert_true(input_equal(&input, &record.input));
    const json_t *decodings = json_object_get(object, "decodings");
    assert_null(json_find(decodings, "decoder", "absent"));
    assert_non_null(json_object_get(json_find(decodings, "decoder", "old"), "unplaced"));
    const json_t *faults = json_object_get(json_find(decodings, "decoder", "full"), "faults");
    assert_int_equal(json_array_size(faults), 2);
    assert_string_equal(json_text(json_find(faults, "aspect", "reads"), "reason"), "a\tb");
}

TEST(a_damaged_last_column_is_refused) {
    static const struct {
        const char *column;
        bool is_sound;
    } cases[] = {{"", true},         {"\t0:absent", true},  {"\t1:absent", false},
                 {"\t0:odd", false}, {"\t:absent", false},  {"\t0", false},
                 {"\t", false},      {"\t-1:absent", false}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *line =
            g_strconcat("90\t1\tnop\tcorrect\tfine\t\t", cases[i].column, "\n", NULL);
        char *rest = line;
        assert_int_equal(pack_next(&rest, 1, &(Record){0}), cases[i].is_sound);
    }
}

RUN_TESTS(cmocka_unit_test(a_record_keeps_its_placement_and_its_rulings_by_aspect),
          cmocka_unit_test(a_damaged_last_column_is_refused))
