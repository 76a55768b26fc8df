#include "run/run.h"

#include "base/error.h"
#include "base/process.h"
#include "base/stop.h"
#include "base/words.h"
#include "report/terminal.h"
#include "run/cause_records.h"
#include "run/failures.h"
#include "run/pace.h"
#include "run/progress.h"
#include "run/resume.h"
#include "run/state.h"
#include "store/json_members.h"

typedef struct {
    const RunPlan *plan;
    ThreadPool *pool;
    Store *store;
    RunState state;
    Progress progress;
    Pace pace;
    /* What a resumed run had used before: */
    double earlier_cpu_seconds;
    uint64_t earlier_decodes;
    const json_t *earlier_health;
    /* The thread pool's tasks are the batches, then the round's. The small ones last keep all cores
     * busy.
     */
    Batch *batches;
    size_t batch_count;
    size_t batches_stored;
    Harvest harvests[TASKS_IN_A_ROUND];
} Run;

static double age_of(const Run *run) {
    return wall_seconds() - run->progress.started;
}

static void commit(Run *run, const char *ending) {
    json_t *summary = run->plan->summary;
    summary_set_ending(summary, ending, run->earlier_cpu_seconds + process_cpu_seconds(),
                       age_of(run));
    summary_set_counts(summary, &run->state.tally);
    summary_set_health(summary, &run->plan->setup->roster, run->earlier_health);
    store_commit(run->store, summary);
}

static void save(Run *run) {
    g_autoptr(json_t) causes = cause_records_draft(run->plan->setup, run->state.ledger);
    store_set_causes(run->store, causes);
    state_save(&run->state, run->store);
    commit(run, "unfinished");
    pace_note_save(&run->pace);
}

static void do_task(Diagnoser *diagnoser, size_t index, void *context) {
    Run *run = context;
    const Strategy *strategy = run->plan->strategy;
    if (index < run->batch_count)
        batch_judge(&run->batches[index], diagnoser, run->plan->untold, run->plan->is_shard);
    else
        run->harvests[index - run->batch_count] = strategy_work(
            strategy, &diagnoser->judge->workers, run->plan->slow, index - run->batch_count);
}

static void store_whole_batches(size_t whole, void *context) {
    Run *run = context;
    const Tally *tally = &run->state.tally;
    for (; run->batches_stored < MIN(whole, run->batch_count); run->batches_stored++) {
        Batch *batch = &run->batches[run->batches_stored];
        store_add_batch(run->store, batch->records, batch->merge_data, batch->count);
        state_count_batch(&run->state, batch);
        store_add_moment(run->store, &(Moment){age_of(run), tally->inputs, tally->formats,
                                               tally->blaming_causes});
        pace_note_batch(&run->pace, batch->count, batch->seconds);
        batch_clear(batch);
    }
    if (run->state.unsaved.written->len && pace_is_time_to_save(&run->pace))
        save(run);
    progress_show(&run->progress, tally);
}

static void cut_batches(Run *run, bool is_last_round) {
    const RunState *state = &run->state;
    Cut cut = pace_cut(&run->pace, state_waiting(state), state->tally.inputs, is_last_round);
    run->batches = g_new0(Batch, cut.batches);
    run->batch_count = cut.batches;
    run->batches_stored = 0;
    for (size_t i = 0; i < cut.batches; i++) {
        size_t first = cut.inputs * i / cut.batches;
        run->batches[i].admissions =
            &g_array_index(state->waiting, Admission, state->judged + first);
        run->batches[i].count = cut.inputs * (i + 1) / cut.batches - first;
    }
}

/* Returns false if a stop cut it short. Its harvests are then dropped, since the strategy cannot go
 * on from a part of a round. */
static bool do_round(Run *run, size_t tasks) {
    cut_batches(run, tasks == 0);
    size_t all = run->batch_count + tasks;
    bool is_whole = thread_pool_run(run->pool, all, do_task, store_whole_batches, run) == all;
    run->state.tally.decodes = run->earlier_decodes + thread_pool_decodes(run->pool);
    if (is_whole && tasks)
        state_admit_round(&run->state, run->harvests, tasks);
    for (size_t i = 0; i < tasks; i++)
        g_clear_pointer(&run->harvests[i].candidates, g_array_unref);
    for (size_t i = 0; i < run->batch_count; i++)
        batch_clear(&run->batches[i]);
    g_clear_pointer(&run->batches, g_free);
    return is_whole;
}

/* Returns how the run ended. */
static const char *do_rounds(Run *run) {
    const Setup *setup = run->plan->setup;
    Strategy *strategy = run->plan->strategy;
    for (size_t tasks = 1; tasks;) {
        tasks = strategy->plan(strategy);
        if (!do_round(run, tasks))
            return stop_was_signalled() ? "interrupted" : "time";
        if (!(setup->under_test & ~roster_broken(&setup->roster)))
            return "broken";
    }
    return strategy->end == ENDED_AT_LIMIT ? "max-inputs" : "finished";
}

static void begin_anew(Run *run) {
    const Corpus *corpus = run->plan->corpus;
    for (size_t i = 0; corpus && i < corpus->inputs->len; i++)
        store_add_place(run->store, input_at(corpus->inputs, i), corpus_place(corpus, i));
    save(run);
}

static void take_up(Run *run) {
    const json_t *stored = store_summary(run->store);
    resume_check_programs(run->store, run->plan->summary, run->pool, run->plan->folder);
    state_restore(&run->state, run->store);
    run->earlier_health = json_object_get(stored, "health");
    run->earlier_decodes = run->state.tally.decodes;
    run->earlier_cpu_seconds = json_number_value(json_object_get(stored, "cpu_seconds"));
    run->progress.started -= json_number_value(json_object_get(stored, "seconds"));
    note("resuming %s after %s inputs.", run->plan->folder, grouped(run->state.tally.inputs).text);
}

static void judge_last_batch(Diagnoser *diagnoser, size_t index G_GNUC_UNUSED, void *context) {
    const Run *run = context;
    batch_judge(run->batches, diagnoser, run->plan->untold, false);
}

/* A crash or a hang that exploring has met is a cause even if the run ends before it is judged. Its
 * record is stored only if the run cannot be resumed, which would judge it again. */
static void judge_failures(Run *run, bool is_over) {
    const Setup *setup = run->plan->setup;
    g_autoptr(GArray) admissions = unjudged_failures(setup, run->state.ledger, is_over);
    Batch batch = {(const Admission *)admissions->data, admissions->len};
    run->batches = &batch;
    if (batch.count && thread_pool_run(run->pool, 1, judge_last_batch, NULL, run)) {
        ledger_merge(run->state.ledger, batch.ledger);
        run->state.tally.causes = run->state.ledger->causes->len;
        run->state.tally.blaming_causes = ledger_count_blaming(run->state.ledger);
        if (is_over && !run->plan->is_shard) {
            store_add_batch(run->store, batch.records, NULL, batch.count);
            tally_add(&run->state.tally, &batch.tally);
        }
    }
    batch_clear(&batch);
    run->batches = NULL;
}

static void finish(Run *run, const char *ending) {
    const RunPlan *plan = run->plan;
    save(run);
    stop_is_over();
    judge_failures(run, !words_include("time interrupted", ending));
    g_autoptr(json_t) causes =
        cause_records_finish(plan->setup, run->state.ledger, run->pool, plan->jobs);
    ending = stop_was_signalled() ? "interrupted" : ending;
    store_set_causes(run->store, causes);
    run->state.tally.decodes = run->earlier_decodes + thread_pool_decodes(run->pool);
    thread_pool_free(run->pool); /* first, so that the workers' time is counted */
    if (words_include("finished max-inputs broken", ending))
        store_drop_checkpoints(run->store);
    commit(run, ending);
    progress_end(&run->progress);
}

void run_execute(const RunPlan *plan) {
    summary_set_setup(plan->summary, plan->setup);
    json_object_set_new(plan->summary, "stamps", resume_stamps(plan->setup));
    g_autoptr(Store) store = store_take(plan->folder, plan->resumes);
    bool is_new = !store_summary(store);
    if (!is_new)
        resume_check_conditions(store, plan->summary, plan->folder);
    if (!is_new && !store_journal_size(store)) {
        note("the run in %s has ended already.", plan->folder);
        json_object_update(plan->summary, store_summary(store));
        return;
    }
    if (plan->seconds > 0)
        stop_after(plan->seconds);
    Run run = {.plan = plan,
               .pool = thread_pool_new(plan->setup, plan->jobs),
               .store = store,
               .state = state_new(plan->strategy),
               .progress = progress_begin(plan->strategy->total),
               .pace = pace_begin(plan->jobs, plan->seconds)};
    if (is_new && plan->resumes)
        note("%s holds no run yet, so this one starts from the beginning.", plan->folder);
    if (is_new)
        begin_anew(&run);
    else
        take_up(&run);
    if (is_new && plan->at_start)
        plan->at_start(plan->setup);
    finish(&run, do_rounds(&run));
    state_clear(&run.state);
}
