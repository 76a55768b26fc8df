/* Ending a run early. Once a stop is due, decoders and assemblers give up their batches, so work
 * that finishes after that moment is not to be trusted, and its caller drops it. */
#pragma once

#include <stdbool.h>

/* Makes a signal harmless to this process, but not to its children. */
void survive_signal(int signal_number);

/* Makes SIGINT, SIGTERM and SIGHUP ask for a stop. A second signal kills as usual. The loss of
 * whoever reads the output stops nothing. */
void stop_on_signals(void);

void stop_after(double seconds);

bool stop_is_due(void);

bool stop_was_signalled(void);

/* Lets the work that finishes a stopped run go on. Another signal kills as usual. */
void stop_is_over(void);
