#include "evidence/extension_of.h"

#include "oracle/extensions.h"

/* Leaves the answers empty if no decoder names extensions. */
static void ask_namer(Judge *judge, const GArray *inputs, Answers *told) {
    const Roster *roster = &judge->setup->roster;
    size_t namer = 0;
    while (namer < roster->count && !roster->at[namer].names_extensions)
        namer++;
    g_autoptr(GArray) bytes = bytes_array_new();
    for (size_t i = 0; i < inputs->len; i++)
        g_array_append_val(bytes, input_at(inputs, i)->bytes);
    if (namer < roster->count)
        worker_set_ask_extensions(&judge->workers, namer, bytes, told);
}

const char **extensions_of(Judge *judge, size_t decoder, const GArray *inputs,
                           const Answers *answers) {
    const Setup *setup = judge->setup;
    g_auto(Answers) told = {0};
    ask_namer(judge, inputs, &told);
    g_autoptr(GStringChunk) chunk = g_string_chunk_new(1 << 16);
    g_autofree const char **texts = g_new(const char *, inputs->len);
    g_autoptr(Needs) needs = needs_new(&setup->assemblers);
    const char **names = g_new0(const char *, inputs->len);
    g_autofree bool *is_asked = g_new0(bool, inputs->len);
    for (size_t i = 0; i < inputs->len; i++) {
        texts[i] = g_string_chunk_insert(
            chunk, judge_normalise(judge, decoder, &answers->at[i], input_at(inputs, i)->address));
        const IsaRule *rule = isa_rule_for(setup->isa, texts[i], &input_at(inputs, i)->bytes);
        names[i] = rule && rule->kind == RULE_EXTENSION ? rule->name : NULL;
        is_asked[i] = !names[i] && answers->at[i].length && !(told.at && told.at[i].length);
        if (is_asked[i])
            needs_ask(needs, texts[i], false);
    }
    needs_find(needs);
    for (size_t i = 0; i < inputs->len; i++) {
        bool is_told = told.at && told.at[i].length && *told.at[i].text;
        names[i] =
            extension_name(setup->extension_names, texts[i], is_told ? told.at[i].text : NULL,
                           is_asked[i] ? needs_beyond(needs, texts[i], NULL) : names[i]);
    }
    return names;
}
