#include "base/stop.h"

#include "base/clock.h"

#include <signal.h>
#include <stdatomic.h>

static atomic_bool signalled;
static _Atomic double deadline;

static void on_signal(int number) {
    (void)number;
    signalled = true;
}

static void do_nothing(int signal_number) {
    (void)signal_number;
}

void survive_signal(int signal_number) {
    /* Unlike SIG_IGN, a handler is not handed down to children. */
    sigaction(signal_number, &(struct sigaction){.sa_handler = do_nothing, .sa_flags = SA_RESTART},
              NULL);
}

void stop_on_signals(void) {
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART | (int)SA_RESETHAND};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    survive_signal(SIGPIPE);
    struct sigaction hangup;
    sigaction(SIGHUP, NULL, &hangup);
    if (hangup.sa_handler != SIG_IGN) /* as under nohup */
        sigaction(SIGHUP, &action, NULL);
}

void stop_after(double seconds) {
    deadline = wall_seconds() + seconds;
}

bool stop_is_due(void) {
    return signalled || (deadline > 0 && wall_seconds() >= deadline);
}

bool stop_was_signalled(void) {
    return signalled;
}

void stop_is_over(void) {
    signalled = false;
    deadline = 0;
}
