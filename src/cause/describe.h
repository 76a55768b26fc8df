/* From a ruling to its symptom. */
#pragma once

#include "cause/outcome.h"

/* Whether a decoder's answer to another input has the symptom's wrong operand. */
bool shows_wrong_operand(Diagnoser *diagnoser, size_t decoder, const Answer *answer,
                         const Symptom *symptom);

/* `correct` has the readers whose texts are right. */
void describe_symptom(Diagnoser *diagnoser, const Evidence *evidence, size_t decoder,
                      const Ruling *ruling, DecoderSet correct, Symptom *symptom);

/* The symptom, if the ruling states it in full, so that no neighbour need be asked. */
bool describe_stated(Diagnoser *diagnoser, const Evidence *evidence, size_t decoder,
                     const Ruling *ruling, Symptom *symptom);

/* How many ways two normalised texts differ in, apart from their dialects. */
unsigned count_differences(Diagnoser *diagnoser, const char *seen, const char *right);
