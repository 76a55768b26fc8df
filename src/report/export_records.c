/* The formats that print what a run stores, as it is. */
#include "report/export.h"
#include "report/record_json.h"

static void collect_instruction(const Record *record, void *context) {
    Bytes instruction = record_instruction(record).bytes;
    g_array_append_val(context, instruction);
}

void export_inputs(const Export *request, FILE *out) {
    g_autoptr(GArray) inputs = bytes_array_new();
    store_visit_records(request->store, collect_instruction, inputs);
    g_array_sort(inputs, bytes_compare);
    for (size_t i = 0; i < inputs->len; i++)
        fprintf(out, "%s\n", bytes_hex(bytes_at(inputs, i)).text);
}

typedef struct {
    const Export *request;
    FILE *out;
} Writing;

static bool has_cause(const Record *record, const json_t *cause) {
    for (size_t d = 0; d < record->count; d++)
        if (decoding_has_cause(&record->of[d], json_text(cause, "id")))
            return true;
    return false;
}

static void write_finding(const Record *record, void *context) {
    const Writing *writing = context;
    if (!record_is_finding(record, writing->request->decoders.under_test))
        return;
    if (writing->request->cause && !has_cause(record, writing->request->cause))
        return;
    Place place = store_place_of(writing->request->store, &record->input);
    g_autoptr(json_t) object = record_json(&writing->request->decoders, record, &place);
    json_print_line(object, writing->out);
}

void export_findings(const Export *request, FILE *out) {
    store_visit_records(request->store, write_finding, &(Writing){request, out});
}

void export_causes(const Export *request, FILE *out) {
    g_autoptr(json_t) causes = export_chosen_causes(request);
    for (size_t i = 0; i < json_array_size(causes); i++)
        json_print_line(json_array_get(causes, i), out);
}

void export_summary(const Export *request, FILE *out) {
    json_print_line(store_summary(request->store), out);
}
