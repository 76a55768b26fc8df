#include "run/progress.h"

#include "base/process.h"
#include "report/terminal.h"

#include <stdio.h>
#include <unistd.h>

static const double terminal_interval = 0.2;
static const double log_interval = 5;

Progress progress_begin(uint64_t total) {
    double now = wall_seconds();
    bool on_terminal = isatty(STDERR_FILENO) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
    return (Progress){
        .on_terminal = on_terminal, .total = total, .started = now, .last_shown = now};
}

void progress_show(Progress *progress, const Tally *tally) {
    double now = wall_seconds();
    if (now - progress->last_shown < (progress->on_terminal ? terminal_interval : log_interval))
        return;
    progress->last_shown = now;
    double elapsed = now - progress->started;
    char share[sizeof "100% tried  "] = "";
    if (progress->total)
        snprintf(share, sizeof share, "%u%% tried  ",
                 (unsigned)MIN(100.0 * (double)tally->generated / (double)progress->total, 100));
    /* A terminal cuts the line, so what shows that the run moves comes first. */
    g_autofree char *line = g_strdup_printf(
        "%u:%02u  %s%s generated  %s judged  %s blaming causes  %s formats  %s inputs/s",
        (unsigned)elapsed / 60, (unsigned)elapsed % 60, share, grouped(tally->generated).text,
        grouped(tally->inputs).text, grouped(tally->blaming_causes).text,
        grouped(tally->formats).text, grouped((uint64_t)((double)tally->inputs / elapsed)).text);
    if (progress->on_terminal)
        fprintf(stderr, "\r%.*s\033[K", terminal_width(STDERR_FILENO) - 1, line);
    else
        fprintf(stderr, "%s\n", line);
}

void progress_end(const Progress *progress) {
    if (progress->on_terminal)
        fputs("\r\033[K", stderr);
}
