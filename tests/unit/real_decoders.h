/* For unit tests that ask the installed decoders. */
#pragma once

#include "decode/choice.h"
#include "decode/worker_set.h"
#include "unit.h"

typedef struct {
    Isa *isa;
    Roster roster;
    WorkerSet workers;
} Decoders;

static inline void decoders_free(Decoders *decoders) {
    worker_set_clear(&decoders->workers);
    roster_clear(&decoders->roster);
    isa_free(decoders->isa);
    g_free(decoders);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Decoders, decoders_free)

/* `names` is as for --decoders. Skips the test, saying why, if one is absent. */
static inline Decoders *decoders_open_in(const char *arch, const char *syntax, const char *names) {
    GError *error = NULL;
    Decoders *decoders = g_new0(Decoders, 1);
    decoders->isa = isa_load(arch, syntax, &error);
    assert_no_error(error);
    decoders->roster.timeout_seconds = 60;
    decoders->workers.roster = &decoders->roster;
    if (choose_decoders(&(Choice){.names = names}, decoders->isa, &decoders->roster, &error))
        start_decoders(decoders->isa, &decoders->roster, &error);
    if (error) {
        assert_error_says(error, "is absent");
        print_message("%s\n", error->message);
        g_error_free(error);
        decoders_free(decoders);
        skip();
    }
    return decoders;
}

static inline Decoders *decoders_open(const char *arch, const char *names) {
    return decoders_open_in(arch, NULL, names);
}
