/* The part of a record that --details adds. */
#pragma once

#include "cause/key.h"
#include "details/batch.h"

/* Appends a JSON object with a decoding's `details` and `faults`. `identity` is as for cause_id().
 * `cause` stands for that of every fault, if the text is wrong; else it is NULL. */
void aspects_append(const DetailBatch *batch, const DecoderDetails *own, uint64_t identity,
                    const char *cause, GString *json);
