/* What report/tools.ini knows about a decoder's own project and tool. */
#pragma once

#include "report/decoder_names.h"

/* `decoder` is an element of a summary's "decoders" throughout. */

/* A key's value as written, or NULL. */
const char *tool_value(const json_t *decoder, const char *key);

/* A key's template, filled in for the shell. NULL if the key or a needed setting is absent. */
char *tool_words(const json_t *decoder, const char *key);

/* A shell command that shows what the decoder makes of the bytes. */
char *tool_command(const json_t *decoder, const Bytes *bytes);

/* Such as "LLVM 14.0.6". */
char *tool_release(const json_t *decoder);

/* One of the decoder's settings, or NULL. */
const char *tool_setting(const json_t *decoder, const char *key);

/* Each byte in the printf format `each`, with `between` between them. */
char *bytes_listed(const Bytes *bytes, const char *each, const char *between);
