/* What an earlier run found, in a form that outlives its decoders: each cause as a few inputs, with
 * a digest of the answer that its decoder gave to each. */
#pragma once

#include "store/store.h"

typedef struct {
    char text[7];
} Digest;

typedef struct {
    Input input;
    Digest answer; /* empty in an example that a user wrote */
} Example;

typedef struct {
    size_t decoder;
    Verdict verdict;
    const char *id;
    const char *title;
    const char *fault;   /* equal for causes that differ only in scope; "" if it is not known */
    GArray *examples;    /* never empty; the witness comes first */
    size_t line;         /* in a baseline file, or 0 */
    const char *comment; /* the user's, as whole lines; or "" */
    bool is_intended;    /* by the user's word */
} KnownCause;

/* An input that a decoder got right, and must go on decoding. */
typedef struct {
    size_t decoder;
    const char *mnemonic;
    Input input;
} Kept;

#define KNOWN_INSTRUCTION "(known)"

typedef struct {
    const char *name;
    const char *adapter; /* these two may be "" */
    const char *version;
    const char *dialect; /* in stored answers, the name of its own file; or NULL */
} KnownDecoder;

typedef struct {
    const char *arch;    /* "" if it is not known */
    const char *syntax;  /* "" if the architecture has only one */
    const char *comment; /* the user's lines that are about no one cause */
    GArray *decoders;    /* those under test */
    GArray *causes;
    GArray *kept;
    GStringChunk *texts;
    bool is_format_1; /* from a release that tried no address and no context */
} Known;

Known *known_new(void);
void known_free(Known *known);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Known, known_free)

/* A copy that lasts as long as `known`, and is safe for terminals, JSON and XML. */
const char *known_keep(Known *known, const char *text);

/* The index of the decoder with this name, which is added if need be. */
size_t known_decoder(Known *known, const char *name);

/* The caller adds its examples. The pointer lasts until the next call. */
KnownCause *known_add_cause(Known *known, const char *decoder, Verdict verdict, const char *id,
                            const char *title);

static inline KnownCause *known_cause_at(const Known *known, size_t index) {
    return &g_array_index(known->causes, KnownCause, index);
}

static inline KnownDecoder *known_decoder_at(const Known *known, size_t index) {
    return &g_array_index(known->decoders, KnownDecoder, index);
}

static inline Kept *kept_at(const GArray *kept, size_t index) {
    return &g_array_index(kept, Kept, index);
}

static inline Example *example_at(const KnownCause *cause, size_t index) {
    return &g_array_index(cause->examples, Example, index);
}

/* Of what the decoder did, whatever the other decoders and the assemblers make of it. */
Digest answer_digest(const Decoding *decoding);
