/* Which instructions one decoder has: a quick search that judges nothing. */
#pragma once

#include "explore/strategy.h"
#include "run/thread_pool.h"

/* Returns Inputs: one for each form that it finds. */
GArray *survey_decoder(const Exploration *exploration, size_t decoder, ThreadPool *pool);

/* Of some decoders, the one that shows most mnemonics on random inputs. */
size_t survey_widest(Judge *judge, DecoderSet decoders);
