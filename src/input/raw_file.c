#include "input/raw_file.h"

#include "base/error.h"
#include "base/text_file.h"
#include "input/container.h"

bool raw_file_read(const char *path, const Isa *isa, WorkerSet *workers, Corpus *corpus,
                   GError **error) {
    g_autoptr(GString) code = file_read(path, boundaries_limit(corpus), error);
    if (!code)
        return false;
    const char *name = file_name_in_words(path);
    if (code->len < isa->encoding.min_length)
        return fail(error, "%s is shorter than any instruction of %s. Check the file and --arch.",
                    name, isa->name);
    const char *container = container_kind(code);
    if (container)
        note("%s starts like %s, but --raw takes all of it for code.", name, container);
    g_autoptr(GArray) stretches = g_array_new(FALSE, FALSE, sizeof(Stretch));
    Stretch all = {(const uint8_t *)code->str, code->len, {.is_known = true}};
    g_array_append_val(stretches, all);
    size_t left_over = boundaries_cut(isa, workers, stretches, corpus);
    if (left_over)
        note("%s ends with less than an instruction. What is left over, from offset %zu, is not "
             "judged.",
             name, code->len - left_over);
    return true;
}
