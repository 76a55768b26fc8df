/* `check --explain`: each text's way from the decoder to the assemblers. */
#pragma once

#include "evidence/judge.h"
#include "store/json_members.h"

/* For each input, an object with a member for each decoder under test that gave a text. */
json_t *explanations_new(const Setup *setup, const JudgedBatch *judged);

void explanation_print(json_t *explanation);

/* Gives the decodings of an input's JSON record their `explanation`. */
void explanation_add_to_record(json_t *explanation, json_t *record);
