/* One true name for each extension, from the words of decoders, assemblers and ISA rules. The names
 * label what a decoder lacks, and decide no verdict. */
#pragma once

#include "isa/isa.h"

typedef struct ExtensionNames ExtensionNames;

/* From the [extension-name] and [extension-names] sections. NULL after an error. */
ExtensionNames *extension_names_load(const IniFile *file, GError **error);
void extension_names_free(ExtensionNames *names);

/* `told` is a decoder's name for the extension of a normalised text, and `found` is that from the
 * assemblers or an ISA rule. Either may be NULL, and so may the result. That lasts as long as the
 * program. */
const char *extension_name(const ExtensionNames *names, const char *text, const char *told,
                           const char *found);
