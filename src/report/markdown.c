#include "report/export.h"

void export_markdown(const Export *request, FILE *out) {
    g_autoptr(json_t) causes = export_chosen_causes(request);
    for (size_t i = 0; i < json_array_size(causes); i++) {
        const json_t *cause = json_array_get(causes, i);
        fprintf(out, "    %s: %s %s\n", json_text(cause, "witness"), json_text(cause, "decoder"),
                json_text(cause, "title"));
    }
}
