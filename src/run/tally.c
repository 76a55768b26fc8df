#include "run/tally.h"

#include "store/verdicts.h"

void tally_record(Tally *tally, const Record *record, DecoderSet under_test) {
    tally->inputs++;
    tally->findings += record_is_finding(record, under_test);
    tally->blaming_findings += record_blames(record, under_test);
    tally->differences += record_is_difference(record, under_test);
    FOR_EACH_DECODER (d, under_test) {
        if (!record->count)
            tally->verdicts[d][VERDICT_CORRECT]++;
        else if (!record->of[d].is_absent)
            tally->verdicts[d][record->of[d].verdict]++;
    }
}

void tally_format(Tally *tally, Formats *formats, uint64_t format, bool is_difference) {
    tally->formats += hash_set_add(&formats->all, format);
    if (is_difference)
        tally->unique_differences += hash_set_add(&formats->differing, format);
}

void formats_clear(Formats *formats) {
    hash_set_clear(&formats->all);
    hash_set_clear(&formats->differing);
}

void tally_add(Tally *total, const Tally *part) {
    total->inputs += part->inputs;
    total->findings += part->findings;
    total->blaming_findings += part->blaming_findings;
    total->differences += part->differences;
    for (size_t d = 0; d < MAX_DECODERS; d++)
        for (size_t verdict = 0; verdict < VERDICT_COUNT; verdict++)
            total->verdicts[d][verdict] += part->verdicts[d][verdict];
}

static json_t *string_list(char *const *strings) {
    json_t *list = json_array();
    for (; *strings; strings++)
        json_array_append_new(list, json_string(*strings));
    return list;
}

void summary_set_setup(json_t *summary, const Setup *setup) {
    json_t *decoders = json_array();
    for (size_t d = 0; d < setup->roster.count; d++) {
        const Decoder *decoder = &setup->roster.at[d];
        json_array_append_new(
            decoders,
            json_pack("{ss ss ss ss so sb sb sb}", "name", decoder->name, "adapter",
                      decoder->adapter, "family", decoder->family, "version", decoder->version,
                      "settings", string_list((char **)decoder->command->pdata + 1), "under_test",
                      has_decoder(setup->under_test, d), "takes_address", decoder->takes_address,
                      "takes_context", decoder->takes_context));
    }
    json_t *assemblers = json_array();
    for (AssemblerKind kind = 0; kind < ASSEMBLER_KINDS; kind++) {
        const Assembler *assembler = &setup->assemblers.of[kind];
        if (assembler->path)
            json_array_append_new(assemblers,
                                  json_pack("{ss ss? so}", "name", assembler_title(kind), "version",
                                            assembler->version, "options",
                                            string_list(assembler->options)));
    }
    json_object_update_new(
        summary, json_pack("{ss? si so so ss?}", "syntax", setup->isa->syntax, "address_bits",
                           (int)setup->isa->encoding.address_bits, "decoders", decoders,
                           "assemblers", assemblers, "cpu", setup->cpu.version));
    if (setup->details)
        json_object_set(summary, "details", json_true());
    if (setup->platform)
        json_object_set_new(
            summary, "execution",
            json_string(setup->platform->version ? setup->platform->version : setup_runner(setup)));
}

void summary_set_ending(json_t *summary, const char *ending, double cpu_seconds, double seconds) {
    json_object_update_new(summary, json_pack("{sb ss sf sf}", "complete",
                                              g_str_equal(ending, "finished"), "ending", ending,
                                              "cpu_seconds", cpu_seconds, "seconds", seconds));
}

static void set_count(json_t *object, const char *key, uint64_t count) {
    json_object_set_new(object, key, json_integer((json_int_t)count));
}

void summary_set_counts(json_t *summary, const Tally *tally) {
    set_count(summary, "generated", tally->generated);
    set_count(summary, "inputs", tally->inputs);
    set_count(summary, "formats", tally->formats);
    set_count(summary, "findings", tally->findings);
    set_count(summary, "blaming_findings", tally->blaming_findings);
    set_count(summary, "causes", tally->causes);
    set_count(summary, "blaming_causes", tally->blaming_causes);
    set_count(summary, "differences", tally->differences);
    set_count(summary, "unique_differences", tally->unique_differences);
    set_count(summary, "decodes", tally->decodes);
    json_t *decoders = json_object_get(summary, "decoders");
    for (size_t d = 0; d < json_array_size(decoders); d++) {
        json_t *decoder = json_array_get(decoders, d);
        if (!json_is_true(json_object_get(decoder, "under_test")))
            continue;
        json_t *verdicts = json_object();
        for (Verdict verdict = 0; verdict < VERDICT_COUNT; verdict++)
            if (summary_may_have(summary, verdict))
                set_count(verdicts, verdict_name(verdict), tally->verdicts[d][verdict]);
        json_object_set_new(decoder, "verdicts", verdicts);
    }
}
