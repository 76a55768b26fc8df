/* All that a command fixes before it judges anything. Threads share it, read-only. */
#pragma once

#include "verdict/evidence.h"

/* What the architecture's file says about the assemblers' messages. */
typedef struct {
    Pattern *harmless;
    Pattern *forbids;
    Pattern *doubts;
    Pattern *lacks;
    Pattern *requires;
} MessageClasses;

typedef struct {
    Isa *isa;
    Roster roster;
    DecoderSet under_test;
    Assemblers assemblers;
    Decoder cpu; /* its command is NULL unless the processor is a witness */
    /* From setup_complete(): */
    Dialect *dialects[MAX_DECODERS];
    MessageClasses messages;
    Pattern *joined_words;
    Witnesses witnesses;
} Setup;

/* Derives the rest from the architecture and the roster. */
bool setup_complete(Setup *setup, GError **error);

void setup_clear(Setup *setup);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Setup, setup_clear)
