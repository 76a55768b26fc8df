/* Stored answers: what decoders said of some inputs, and how that was judged. docs/ci.md describes
 * the file. */
#pragma once

#include "gate/known.h"

enum { MOST_FLIPPED_BITS = 64 };

typedef struct {
    Input input;
    const char *text; /* NULL unless it decoded the input */
    uint8_t length;
    uint8_t verdict;
    uint64_t rejected_flips; /* bit n is set if every decoder rejects it with bit n flipped */
    const char *details;     /* the line that its worker gave; NULL if it was not asked */
} StoredAnswer;

typedef struct {
    Known *known;     /* the architecture, the decoders and the texts; it has no causes */
    GPtrArray *lists; /* for each of those decoders, a GArray of StoredAnswer */
    bool has_details;
} AnswerFile;

AnswerFile *answer_file_new(const char *arch, const char *syntax);
void answer_file_free(AnswerFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AnswerFile, answer_file_free)

/* Returns its empty list. */
GArray *answer_file_add_decoder(AnswerFile *file, KnownDecoder decoder);

/* What the file notes of a decoder. It keeps the texts. */
KnownDecoder answer_file_describe(AnswerFile *file, const Decoder *decoder);

static inline StoredAnswer *stored_at(const GArray *list, size_t index) {
    return &g_array_index(list, StoredAnswer, index);
}

/* The file keeps the text. */
StoredAnswer stored_answer_of(AnswerFile *file, const Input *input, const Answer *answer,
                              Verdict verdict);

bool stored_answer_is(const StoredAnswer *stored, const Answer *answer);

/* For an answer to link_describe(). A failure is a line that says nothing. */
static inline const char *details_to_store(const Answer *answer) {
    return answer->length ? answer->text : "-";
}

/* The input with one bit flipped, padded so that it can grow. */
Input stored_flip(const Encoding *encoding, const Input *input, unsigned bit);

/* Sorts the lists. The same answers give the same bytes. */
GBytes *answer_file_bytes(AnswerFile *file);

AnswerFile *answer_file_read(const char *path, GError **error);

/* The same for its expanded text, which it cuts up. */
AnswerFile *answer_file_parse(char *lines, const char *path, GError **error);
