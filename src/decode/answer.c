#include "decode/answer.h"

void answers_reset(Answers *answers, size_t count) {
    if (answers->texts)
        g_string_chunk_clear(answers->texts);
    else
        answers->texts = g_string_chunk_new(4096);
    if (count > answers->capacity) {
        answers->capacity = count;
        answers->at = g_renew(Answer, answers->at, count);
    }
}

void answers_clear(Answers *answers) {
    g_free(answers->at);
    if (answers->texts)
        g_string_chunk_free(answers->texts);
    *answers = (Answers){0};
}
