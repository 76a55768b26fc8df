/* What an adapter implements so that Teasel can test a decoder.
 *
 * An adapter is linked with Teasel's worker code into a program of its own. It may crash, hang,
 * leak and print: Teasel survives all four. Its functions are called from one thread. */
#ifndef TEASEL_DECODER_H
#define TEASEL_DECODER_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Prepares the decoder, once. Returns NULL, or a message that says why it cannot. */
const char *teasel_open(void);

/* The library's version, on one line. Called after teasel_open(). */
const char *teasel_version(void);

/* Decodes the one instruction at the start of `bytes`, as if it lay at address 0.
 *
 * Returns its length and writes its text to `text`, ended by NUL and cut to `capacity` bytes.
 * Returns 0 if the decoder rejects the bytes. `size` is at least 1, and at least 32 zero bytes
 * follow the input, for libraries that read too far.
 *
 * The answer must depend on the bytes alone: reset any state that the library keeps. */
size_t teasel_decode(const uint8_t *bytes, size_t size, char *text, size_t capacity);

/* Provided by Teasel: a setting, or `fallback` if it is not set.
 *
 * "isa" is the architecture's name, "byte-order" is "little" or "big", and "syntax" is the
 * chosen syntax, if the architecture has several. The rest come from the adapter's section of the
 * architecture's file. */
const char *teasel_option(const char *key, const char *fallback);

/* Provided by Teasel: whether `word` is one of the words of a setting. Spaces or commas part them.
 */
int teasel_option_has(const char *key, const char *word);

#ifdef __cplusplus
}
#endif

#endif
