/* The greedy search for entries. Each round takes proposals from the samples that do not agree yet,
 * and keeps those that hold throughout, from the widest down. */
#pragma once

#include "learn/lesson.h"

void search_number_forms(Lesson *lesson, Samples *samples);

void search_entries(Lesson *lesson, Samples *samples);
