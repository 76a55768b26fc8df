/* What report/tools.ini knows about a decoder's own project and tool. */
#pragma once

#include "report/decoder_names.h"

/* `decoder` is an element of a summary's "decoders" throughout. */

/* A key's value as written, or NULL. */
const char *tool_value(const json_t *decoder, const char *key);

/* A key's template, filled in for the shell. NULL if the key or a needed setting is absent. */
char *tool_words(const json_t *decoder, const char *key);

/* A shell command that shows what the decoder makes of the input. It is `teasel check` where the
 * decoder's own tool cannot be told the mode, the address or the context, or does not show
 * details that it must. */
char *tool_command(const json_t *summary, const json_t *decoder, const Input *input,
                   bool shows_details);

/* Whether the decoder's own tool can be told all that the input has. */
bool tool_takes(const json_t *decoder, const Input *input);

/* Where the input's context starts, or else the input. A context at 0 starts at the top. */
uint64_t code_start(const json_t *summary, const Input *input);

/* Such as "LLVM 14.0.6". */
char *tool_release(const json_t *decoder);

/* One of the decoder's settings, or NULL. */
const char *tool_setting(const json_t *decoder, const char *key);

/* Each byte of the context and the input in the printf format `each`, parted by `between`. */
char *code_listed(const Input *input, const char *each, const char *between);
