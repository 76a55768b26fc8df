#include "base/error.h"
#include "report/export.h"

void export_gas_folder(const Export *request) {
    die("tests for %s are not written yet. Use --format markdown.", request->cast.arch);
}

void export_gas(const Export *request, G_GNUC_UNUSED FILE *out) {
    export_gas_folder(request);
}

void export_cstest(const Export *request, G_GNUC_UNUSED FILE *out) {
    export_gas_folder(request);
}

void export_llvm_lit(const Export *request, G_GNUC_UNUSED FILE *out) {
    export_gas_folder(request);
}
