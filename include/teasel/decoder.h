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

/* The next two functions are optional. With them a decoder is also tested at other addresses, and
 * after an instruction that changes how the next one reads, such as Thumb's `it`. */

enum { TEASEL_TAKES_ADDRESS = 1, TEASEL_TAKES_CONTEXT = 2, TEASEL_MARKS_UNPREDICTABLE = 4 };

/* Any of the flags above. The first two say which requests teasel_decode_at() takes. The third says
 * that the adapter calls teasel_mark_unpredictable() where its decoder says so. Called after
 * teasel_open().
 *
 * A file that renames teasel_decode() by a macro and includes a shipped adapter does not inherit
 * this function, so that no input gets past its own teasel_decode(). */
unsigned teasel_abilities(void);

/* One more flag for teasel_abilities(): teasel_decode_at() sets the reply's `extension`. Teasel
 * then also calls it at address 0, for instructions that other decoders lack. */
enum { TEASEL_NAMES_EXTENSIONS = 8 };

/* And one for an adapter that heeds a request's `wants_details`; see details.h. */
enum { TEASEL_GIVES_DETAILS = 16 };

/* Teasel makes both structures, and sets their `version` to this. A later version only adds members
 * at their ends. It asks for more only from an adapter that has a flag for it. */
#define TEASEL_REQUEST_VERSION 3

typedef struct {
    unsigned version;
    const uint8_t *bytes; /* as for teasel_decode() */
    size_t size;
    uint64_t address;     /* of `bytes` */
    const uint8_t *after; /* the context: the code that ends at `address`, padded as `bytes` is */
    size_t after_size;    /* 0 for none */
    int wants_details;    /* since version 3 */
} TeaselRequest;

typedef struct {
    unsigned version;
    size_t length; /* 0, for a rejection, until the adapter sets it */
    char *text;    /* as for teasel_decode() */
    size_t capacity;
    const char *extension; /* since version 2: such as "AVX2"; it must last until the next call */
} TeaselReply;

/* Decodes the context, and then answers for the one instruction at the start of `bytes`. The answer
 * must depend on the request alone. Inputs at address 0 with no context go to teasel_decode(). */
void teasel_decode_at(const TeaselRequest *request, TeaselReply *reply);

/* Provided by Teasel: says that the decoder holds the result of the instruction for which it is now
 * answering to be unpredictable. No decoder is then blamed for accepting or rejecting it. */
void teasel_mark_unpredictable(void);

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
