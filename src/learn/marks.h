/* Learning the words with which a decoder says "invalid". */
#pragma once

#include "learn/lesson.h"

void learn_marks(Lesson *lesson, Samples *samples);
