#include "report/explanation.h"

#include "base/words.h"
#include "oracle/assemble.h"
#include "report/terminal.h"
#include "text/plain.h"

#include <string.h>

/* Moves the lines of a trace into an array. */
static json_t *steps_json(GString *trace) {
    json_t *steps = json_array();
    g_autofree char *valid = g_utf8_make_valid(trace->str, -1);
    g_auto(GStrv) lines = split_at(valid, "\n");
    for (char **line = lines; *line; line++) {
        const char *tab = strrchr(*line, '\t');
        if (tab)
            json_array_append_new(steps, json_pack("{ss% ss}", "step", *line, (size_t)(tab - *line),
                                                   "text", tab + 1));
    }
    g_string_truncate(trace, 0);
    return steps;
}

static json_t *explain_dialects(const Setup *setup, const Evidence *evidence, size_t decoder) {
    const Answer *answer = &evidence->of[decoder].answer;
    const OwnDialect *own = setup->roster.at[decoder].own_dialect;
    Site site = {answer->length, evidence->input.address, &evidence->input.bytes};
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GString) trace = g_string_new(NULL);
    if (own)
        habits_apply(&(Habits){own->habits.has_no_comments}, setup->isa, answer->own_text, text);
    else
        text_make_plain(setup->isa, answer->text, text);
    g_string_printf(trace, "made plain\t%s\n", text->str);
    if (own)
        own_dialect_apply(own, answer->own_text, &site, text, trace);
    text_make_plain(setup->isa, answer->text, text);
    dialect_apply(setup->dialects[decoder], text, &site, trace);
    return json_pack("{ss so s[]}", "text", answer_as_given(answer), "steps", steps_json(trace),
                     "assemblies");
}

static void explain_assemblies(const Assembler *assembler, const GArray *jobs,
                               const GPtrArray *owners) {
    g_autoptr(GStringChunk) messages = g_string_chunk_new(1 << 12);
    g_autofree Assembly *results = g_new0(Assembly, jobs->len);
    for (size_t i = 0; i < jobs->len; i++)
        g_array_index(jobs, AssemblyJob, i).result = &results[i];
    assemble_batch(assembler, NULL, jobs, messages);
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GString) trace = g_string_new(NULL);
    for (size_t i = 0; i < jobs->len; i++) {
        g_string_assign(text, g_array_index(jobs, AssemblyJob, i).text);
        dialect_apply(assembler->dialect, text, &(Site){0}, trace);
        Hex hex = bytes_hex(&results[i].bytes);
        g_autofree char *sent = g_utf8_make_valid(text->str, -1);
        json_array_append_new(json_object_get(owners->pdata[i], "assemblies"),
                              json_pack("{ss so ss ss? ss?}", "assembler",
                                        assembler_title(assembler->kind), "steps",
                                        steps_json(trace), "sent", sent, "hex",
                                        results[i].status == ASSEMBLY_REFUSED ? NULL : hex.text,
                                        "message", results[i].message));
    }
}

json_t *explanations_new(const Setup *setup, const JudgedBatch *judged) {
    json_t *all = json_array();
    g_autoptr(GArray) jobs = g_array_new(FALSE, FALSE, sizeof(AssemblyJob));
    g_autoptr(GPtrArray) owners = g_ptr_array_new();
    for (size_t i = 0; i < judged->count; i++) {
        const Evidence *evidence = &judged->evidence[i];
        json_t *of_input = json_object();
        json_array_append_new(all, of_input);
        FOR_EACH_DECODER (d, setup->under_test) {
            const DecoderEvidence *own = &evidence->of[d];
            if (!own->answer.length && !own->answer.own_text)
                continue;
            json_t *explanation = explain_dialects(setup, evidence, d);
            json_object_set_new(of_input, own->name, explanation);
            if (!own->normal)
                continue;
            g_array_append_vals(jobs, &(AssemblyJob){own->normal, NULL, evidence->context}, 1);
            g_ptr_array_add(owners, explanation);
        }
    }
    for (AssemblerKind kind = 0; kind < ASSEMBLER_KINDS; kind++)
        if (setup->assemblers.of[kind].path)
            explain_assemblies(&setup->assemblers.of[kind], jobs, owners);
    return all;
}

static void print_steps(const json_t *steps) {
    for (size_t i = 0; i < json_array_size(steps); i++) {
        const json_t *step = json_array_get(steps, i);
        const char *text = json_text(step, "text");
        printf("    %s%s%s\n      %s\n", style(STYLE_DIM), json_text(step, "step"),
               style(STYLE_PLAIN), *text ? text : missing_text(false));
    }
}

void explanation_print(json_t *explanation) {
    const char *name = NULL;
    json_t *own = NULL;
    json_object_foreach(explanation, name, own) {
        printf("\n  %s%s%s says: %s\n", style(STYLE_BOLD), name, style(STYLE_PLAIN),
               json_text(own, "text"));
        print_steps(json_object_get(own, "steps"));
        const json_t *assemblies = json_object_get(own, "assemblies");
        for (size_t i = 0; i < json_array_size(assemblies); i++) {
            const json_t *one = json_array_get(assemblies, i);
            const char *hex = json_text(one, "hex");
            const char *message = json_text(one, "message");
            print_steps(json_object_get(one, "steps"));
            printf("    %s gets: %s\n      %s%s%s%s\n", json_text(one, "assembler"),
                   json_text(one, "sent"), *hex ? "and gives " : "and refuses it", hex,
                   *message ? ": " : "", message);
        }
    }
}

void explanation_add_to_record(json_t *explanation, json_t *record) {
    const json_t *decodings = json_object_get(record, "decodings");
    for (size_t i = 0; i < json_array_size(decodings); i++) {
        json_t *decoding = json_array_get(decodings, i);
        json_t *own = json_object_get(explanation, json_text(decoding, "decoder"));
        json_object_set(decoding, "explanation", own ? own : json_null());
    }
}
