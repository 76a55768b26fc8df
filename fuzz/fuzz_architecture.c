/* An architecture's file. */
#include "target.h"

#include "details/rules.h"
#include "text/format.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (target_reaches_out(data, size))
        return 0;
    g_autofree char *path = target_file("architecture.ini", data, size);
    g_autoptr(GError) error = NULL;
    g_autoptr(Isa) isa = isa_load(path, NULL, &error);
    target_check_outcome(isa, error);
    if (isa) {
        g_assert(encoding_allows_length(&isa->encoding, isa->encoding.min_length));
        g_assert(encoding_allows_length(&isa->encoding, isa->encoding.max_length));
        format_hash(isa, isa->known_text);
        isa_rule_for(isa, isa->known_text, &isa->known_bytes);
        g_autoptr(DetailRules) rules = detail_rules_load(isa, &error);
        target_check_outcome(rules, error);
    }
    return 0;
}
