#include "run/run.h"

#include "base/process.h"
#include "base/stop.h"
#include "run/cause_records.h"
#include "run/progress.h"
#include "run/trail.h"
#include "store/pack.h"

/* A batch must be large to pay for starting the assemblers, and small to be judged soon. */
enum { SMALLEST_BATCH = 1024, LARGEST_BATCH = 8192 };
static const double longest_wait_for_a_batch = 1.5;

typedef struct {
    size_t first; /* among the waiting admissions */
    size_t count;
    GBytes *records;
    GBytes *trail; /* NULL unless the run is a shard */
    Tally tally;
    bool *is_difference;
    Ledger *ledger;
} Batch;

typedef struct {
    const RunPlan *plan;
    Crew *crew;
    Store *store;
    Progress progress;
    Tally tally;
    Ledger *ledger;
    Formats formats;
    Harvest harvests[TASKS_IN_A_ROUND];
    GArray *waiting; /* of Admission */
    Batch *batches;
    double last_judged;
} Run;

static void tick(void *context) {
    Run *run = context;
    progress_show(&run->progress, &run->tally);
}

static void explore_task(Clinic *clinic, size_t index, void *context) {
    Run *run = context;
    run->harvests[index] =
        run->plan->strategy->work(run->plan->strategy, &clinic->judge->panel, index);
}

/* Returns false when the strategy has no more. */
static bool explore_round(Run *run) {
    Strategy *strategy = run->plan->strategy;
    size_t tasks = strategy->plan(strategy);
    size_t whole = crew_run(run->crew, tasks, explore_task, tick, run);
    for (size_t i = 0; i < tasks; i++) {
        if (i < whole) {
            strategy->admit(strategy, &run->harvests[i], run->waiting);
            run->tally.generated += run->harvests[i].generated;
        }
        g_clear_pointer(&run->harvests[i].candidates, g_array_unref);
    }
    return tasks > 0;
}

static const Admission *admission_in(const Run *run, const Batch *batch, size_t index) {
    return &g_array_index(run->waiting, Admission, batch->first + index);
}

static void judge_task(Clinic *clinic, size_t index, void *context) {
    const Run *run = context;
    const Setup *setup = run->plan->setup;
    Batch *batch = &run->batches[index];
    g_autoptr(GArray) inputs = bytes_array_new();
    for (size_t i = 0; i < batch->count; i++)
        g_array_append_vals(inputs, &admission_in(run, batch, i)->input, 1);
    g_autoptr(Docket) docket = judge_inputs(clinic->judge, inputs);
    g_autofree Diagnosis *diagnoses = diagnose(clinic, docket);
    batch->ledger = ledger_new();
    for (size_t i = 0; i < docket->count * docket->decoders; i++)
        if (*diagnoses[i].id.text)
            ledger_add(batch->ledger, i % docket->decoders, &diagnoses[i]);
    g_autoptr(GString) lines = g_string_new(NULL);
    g_autoptr(GString) trail = g_string_new(NULL);
    g_autoptr(GString) reasons = g_string_new(NULL);
    batch->is_difference = g_new(bool, batch->count);
    for (size_t i = 0; i < batch->count; i++) {
        Record record;
        record_with_causes(setup, docket, diagnoses, i, reasons, &record);
        tally_record(&batch->tally, &record, setup->under_test);
        batch->is_difference[i] = record_is_difference(&record, setup->under_test);
        pack_add(lines, &record,
                 batch->is_difference[i] || record_is_finding(&record, setup->under_test));
        if (run->plan->is_shard)
            trail_add(trail, admission_in(run, batch, i), &record,
                      &diagnoses[i * docket->decoders]);
    }
    batch->records = pack_compress(lines);
    batch->trail = run->plan->is_shard ? pack_compress(trail) : NULL;
}

static void store_batch(Run *run, const Batch *batch) {
    store_add_batch(run->store, batch->records, batch->trail, batch->count);
    tally_add(&run->tally, &batch->tally);
    ledger_merge(run->ledger, batch->ledger);
    run->tally.causes = run->ledger->causes->len;
    run->tally.blaming_causes = ledger_count_blaming(run->ledger);
    for (size_t i = 0; i < batch->count; i++)
        tally_format(&run->tally, &run->formats, admission_in(run, batch, i)->format,
                     batch->is_difference[i]);
}

/* Returns false if a stop kept some from being judged. */
static bool judge_waiting(Run *run) {
    size_t waiting = run->waiting->len;
    size_t jobs = run->plan->jobs;
    size_t turns = (waiting + jobs * LARGEST_BATCH - 1) / (jobs * LARGEST_BATCH);
    size_t count = MIN(turns * jobs, (waiting + SMALLEST_BATCH - 1) / SMALLEST_BATCH);
    run->batches = g_new0(Batch, count);
    for (size_t i = 0; i < count; i++) {
        run->batches[i].first = waiting * i / count;
        run->batches[i].count = waiting * (i + 1) / count - run->batches[i].first;
    }
    size_t whole = crew_run(run->crew, count, judge_task, tick, run);
    for (size_t i = 0; i < count; i++) {
        if (i < whole)
            store_batch(run, &run->batches[i]);
        g_bytes_unref(run->batches[i].records);
        g_bytes_unref(run->batches[i].trail);
        g_free(run->batches[i].is_difference);
        g_clear_pointer(&run->batches[i].ledger, ledger_free);
    }
    g_clear_pointer(&run->batches, g_free);
    g_array_set_size(run->waiting, 0);
    run->last_judged = wall_seconds();
    return whole == count;
}

/* Early on the wait is short, so that even a brief run has something to show. */
static bool is_time_to_judge(const Run *run) {
    double waited = wall_seconds() - run->last_judged;
    double age = run->last_judged - run->progress.started;
    return run->waiting->len >= run->plan->jobs * LARGEST_BATCH ||
           (run->waiting->len && waited >= MIN(longest_wait_for_a_batch, age));
}

static json_t *updated_summary(const Run *run, const char *ending) {
    json_t *summary = run->plan->summary;
    summary_set_ending(summary, ending, process_cpu_seconds(),
                       wall_seconds() - run->progress.started);
    summary_set_counts(summary, &run->tally);
    return summary;
}

/* Returns how the run ended. */
static const char *run_rounds(Run *run) {
    for (bool more = true; more;) {
        more = explore_round(run);
        if (more && !stop_is_due() && !is_time_to_judge(run))
            continue;
        bool all_judged = judge_waiting(run);
        run->tally.decodes = crew_decodes(run->crew);
        store_add_moment(run->store,
                         &(Moment){wall_seconds() - run->progress.started, run->tally.inputs,
                                   run->tally.formats, run->tally.blaming_causes});
        g_autoptr(json_t) causes = cause_records_draft(run->plan->setup, run->ledger);
        store_set_causes(run->store, causes);
        store_commit(run->store, updated_summary(run, "unfinished"));
        if (!all_judged || (more && stop_is_due()))
            return stop_was_signalled() ? "interrupted" : "time";
    }
    return run->plan->strategy->end == ENDED_AT_LIMIT ? "max-inputs" : "finished";
}

void run_execute(const RunPlan *plan) {
    Run run = {.plan = plan,
               .progress = progress_begin(),
               .ledger = ledger_new(),
               .waiting = g_array_new(FALSE, FALSE, sizeof(Admission))};
    run.last_judged = run.progress.started;
    summary_set_setup(plan->summary, plan->setup);
    run.store = store_create(plan->folder, updated_summary(&run, "unfinished"));
    for (size_t i = 0; plan->corpus && i < plan->corpus->inputs->len; i++)
        store_add_place(run.store, bytes_at(plan->corpus->inputs, i),
                        corpus_place(plan->corpus, i));
    store_commit(run.store, plan->summary);
    run.crew = crew_new(plan->setup, plan->jobs);
    const char *ending = run_rounds(&run);
    stop_is_over();
    g_autoptr(json_t) causes = cause_records_finish(plan->setup, run.ledger, run.crew, plan->jobs);
    ending = stop_was_signalled() ? "interrupted" : ending;
    store_set_causes(run.store, causes);
    run.tally.decodes = crew_decodes(run.crew);
    crew_free(run.crew); /* first, so that the workers' time is counted */
    store_commit(run.store, updated_summary(&run, ending));
    progress_end(&run.progress);
    store_close(run.store);
    ledger_free(run.ledger);
    g_array_unref(run.waiting);
    formats_clear(&run.formats);
}
