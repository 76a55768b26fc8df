#include "base/watch.h"

#include "base/clock.h"
#include "base/words.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Columns of /proc/PID/stat, counted from the one after the name. */
enum { STATE = 0, FIRST_TIME = 11, LAST_TIME = 14, RESIDENT_PAGES = 21 };

static const double period = WATCH_MILLISECONDS / 1000.0;
static const double longest_pause = 1;

typedef struct {
    uint64_t ticks;
    uint64_t pages;
    bool wants_to_run;
    bool is_stopped;
} Usage;

/* No words if the process has gone. A name in brackets, and what stands before it, is skipped. */
static char **read_words(const char *folder, const char *file) {
    g_autofree char *path = g_build_filename(folder, file, NULL);
    g_autofree char *text = NULL;
    g_file_get_contents(path, &text, NULL, NULL);
    const char *name_end = text ? strrchr(text, ')') : NULL;
    return split_words(name_end ? name_end + 1 : text);
}

static void add_thread(const char *folder, Usage *usage, GPtrArray *processes) {
    g_auto(GStrv) columns = read_words(folder, "stat");
    const char *state = columns[STATE] ? columns[STATE] : "";
    usage->wants_to_run |= *state == 'R' || *state == 'D';
    usage->is_stopped |= *state == 'T';
    g_auto(GStrv) children = read_words(folder, "children");
    for (char **child = children; *child; child++)
        g_ptr_array_add(processes, g_build_filename("/proc", *child, NULL));
}

/* Its children go to the end of `processes`. */
static void add_process(const char *folder, Usage *usage, GPtrArray *processes) {
    g_auto(GStrv) columns = read_words(folder, "stat");
    if (g_strv_length(columns) <= RESIDENT_PAGES)
        return;
    for (size_t i = FIRST_TIME; i <= LAST_TIME; i++)
        usage->ticks += strtoull(columns[i], NULL, 10);
    usage->pages += strtoull(columns[RESIDENT_PAGES], NULL, 10);
    g_autofree char *tasks = g_build_filename(folder, "task", NULL);
    g_autoptr(GDir) threads = g_dir_open(tasks, 0, NULL);
    for (const char *name = NULL; threads && (name = g_dir_read_name(threads));) {
        g_autofree char *thread = g_build_filename(tasks, name, NULL);
        add_thread(thread, usage, processes);
    }
}

static Usage usage_of_tree(pid_t root) {
    Usage usage = {0};
    /* The /proc of another PID namespace tells of other processes. */
    g_autofree char *self = g_file_read_link("/proc/self", NULL);
    if (!self || strtol(self, NULL, 10) != getpid())
        return usage;
    g_autoptr(GPtrArray) processes = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(processes, g_strdup_printf("/proc/%d", root));
    for (size_t i = 0; i < processes->len; i++)
        add_process(processes->pdata[i], &usage, processes);
    return usage;
}

Watch watch_begin(pid_t pid) {
    return (Watch){.pid = pid, .last_look = wall_seconds()};
}

void watch_look(Watch *watch) {
    Usage usage = usage_of_tree(watch->pid);
    double now = wall_seconds();
    double passed = MIN(now - watch->last_look, 2 * period);
    double cpu_seconds = (double)usage.ticks / (double)sysconf(_SC_CLK_TCK);
    double ran = CLAMP(cpu_seconds - watch->cpu_seconds, 0, passed);
    watch->seconds += usage.wants_to_run ? ran : passed;
    watch->resident_bytes = usage.pages * (size_t)sysconf(_SC_PAGESIZE);
    watch->is_stopped = usage.is_stopped;
    watch->cpu_seconds = cpu_seconds;
    watch->last_look = now;
}

void watch_glance(Watch *watch) {
    if (wall_seconds() - watch->last_look >= period)
        watch_look(watch);
}

bool watch_sees_halt(const Watch *watch) {
    return watch->is_stopped && watch->seconds >= longest_pause;
}
