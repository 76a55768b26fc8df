/* The text of stored answers. Each flip that was read lies within its input. */
#include "target.h"

#include "gate/answers.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autofree char *lines = g_strndup((const char *)data, size);
    g_autoptr(GError) error = NULL;
    g_autoptr(AnswerFile) file = answer_file_parse(lines, "answers", &error);
    target_check_outcome(file, error);
    for (size_t d = 0; file && d < file->lists->len; d++) {
        const GArray *list = file->lists->pdata[d];
        for (size_t i = 0; i < list->len; i++) {
            const StoredAnswer *stored = stored_at(list, i);
            g_assert(g_bit_storage(stored->rejected_flips) <= 8U * stored->input.bytes.size);
        }
    }
    return 0;
}
