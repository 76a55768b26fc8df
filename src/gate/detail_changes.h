/* Whether a decoder's details have become worse. Its stored details and today's are both judged
 * today, so that no other decoder's change counts against it. */
#pragma once

#include "cause/diagnosis.h"
#include "gate/changes.h"

/* Gives each stored answer with a text the details that the decoder has for it now. */
void store_details(Judge *judge, size_t decoder, AnswerFile *file, StoredAnswer *stored,
                   size_t count);

typedef struct {
    ChangeKind kind;
    Verdict before;
    Verdict after; /* disputed, if nothing shows more than that it now differs from the others */
    const char *reason;  /* for CHANGE_WORSE; the file keeps it */
    Diagnosis diagnosis; /* likewise */
} DetailChange;

/* One for each input of the batch, which holds those of the changes. */
DetailChange *judge_detail_changes(Diagnoser *diagnoser, const JudgedBatch *judged, size_t decoder,
                                   const Change *changes, AnswerFile *file);
