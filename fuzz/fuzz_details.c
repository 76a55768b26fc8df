/* Lines of details, as stored answers hold them, judged against a text. The first line is the text.
 */
#include "target.h"

#include "details/access.h"
#include "details/claims_json.h"
#include "details/operands.h"
#include "details/values.h"

#include <jansson.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static Isa *isa;
    static DetailRules *rules;
    static const Roster roster = {{{"own", "a", "a"}, {"other", "b", "b"}}, 2};
    isa = isa ? isa : isa_load("x86_64", NULL, NULL);
    rules = rules ? rules : detail_rules_load(isa, NULL);
    g_autofree char *whole = g_strndup((const char *)data, size);
    g_auto(GStrv) lines = g_strsplit(whole, "\n", 3);
    if (g_strv_length(lines) < 3)
        return 0;
    DetailCase known = {isa, rules, &roster, "", all_decoders(2), .effects = &(Effects){0}};
    for (size_t d = 0; d < roster.count; d++)
        claims_parse(detail_rules_units(rules), lines[d + 1], &known.claims[d]);
    Shown shown;
    shown_parse(isa, detail_rules_units(rules), lines[0], &shown);
    g_autoptr(GArray) faults = g_array_new(FALSE, FALSE, sizeof(DetailFault));
    g_autoptr(GStringChunk) strings = g_string_chunk_new(256);
    Review review = {&known, 0, &shown, faults, strings};
    find_range_faults(&review);
    find_access_faults(&review);
    find_size_and_flow_faults(&review);
    find_target_fault(&review);
    find_operand_faults(&review);
    g_autoptr(GString) text = g_string_new(NULL);
    claims_append_json(lines[1], text);
    json_auto_t *details = json_loads(text->str, 0, NULL);
    g_assert(json_is_object(details));
    return 0;
}
