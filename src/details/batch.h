/* The details of a batch of inputs, and their faults. */
#pragma once

#include "details/fault.h"

typedef struct {
    const char *line; /* NULL if it gave no details */
    size_t first;     /* of the batch's faults, doubts included */
    size_t count;
    bool is_blamed;        /* one of them is no doubt */
    const char *extension; /* its group, for a decoder that is blamed; may be NULL */
} DecoderDetails;

typedef struct {
    DecoderDetails *of; /* for each input and decoder */
    GArray *faults;
    GStringChunk *strings;
} DetailBatch;

static inline void detail_batch_free(DetailBatch *batch) {
    g_string_chunk_free(batch->strings);
    g_array_unref(batch->faults);
    g_free(batch->of);
    g_free(batch);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DetailBatch, detail_batch_free)

static inline const DetailFault *details_fault(const DetailBatch *batch, const DecoderDetails *own,
                                               size_t index) {
    return &g_array_index(batch->faults, DetailFault, own->first + index);
}
