/* All that a command fixes before it judges anything. Threads share it, read-only. */
#pragma once

#include "details/rules.h"
#include "execute/platform.h"
#include "oracle/extension_names.h"
#include "oracle/find_assemblers.h"
#include "verdict/weigh.h"

typedef struct {
    Isa *isa;
    Roster roster;
    DecoderSet under_test;
    Assemblers assemblers;
    Decoder cpu;          /* the sandbox's worker; its command is NULL without --cpu */
    DetailRules *details; /* NULL without --details */
    Platform *platform;   /* NULL without --execute */
    /* From setup_complete(): */
    Oracle oracles[ORACLES];
    Families families;
    Dialect *dialects[MAX_DECODERS];
    DecoderSet same_dialect[MAX_DECODERS];
    Dialect *comparison; /* drops what chooses among equivalent encodings */
    Dialect *stems;      /* cuts a mnemonic to its stem */
    Pattern *joined_words;
    Pattern *control_flow;
    Pattern *encoding_mark;
    ExtensionNames *extension_names;
} Setup;

/* Derives the rest from the architecture, the roster and the oracles' sources. */
bool setup_complete(Setup *setup, GError **error);

/* What runs instructions, as a reason names it. */
static inline const char *setup_runner(const Setup *setup) {
    return setup->platform && setup->platform->name ? setup->platform->name : "this processor";
}

void setup_clear(Setup *setup);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Setup, setup_clear)
