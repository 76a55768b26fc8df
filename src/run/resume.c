#include "run/resume.h"

#include "base/error.h"
#include "base/stop.h"
#include "run/conditions.h"
#include "store/json_members.h"
#include "store/pack.h"

#include <sys/stat.h>

enum { RECORDS_RECHECKED = 512 };

static const char own_program[] = "Teasel's own program";
static const char own_path[] = "/proc/self/exe";

static void stamp_program(json_t *stamps, const char *name, const char *path) {
    struct stat status = {0};
    stat(path, &status);
    json_object_set_new(stamps, name,
                        json_sprintf("%lld bytes at %lld.%09ld", (long long)status.st_size,
                                     (long long)status.st_mtim.tv_sec, status.st_mtim.tv_nsec));
}

json_t *resume_stamps(const Setup *setup) {
    json_t *stamps = json_object();
    stamp_program(stamps, own_program, own_path);
    for (size_t d = 0; d < setup->roster.count; d++) {
        g_autofree char *name = g_strconcat("the build of ", setup->roster.at[d].name, NULL);
        stamp_program(stamps, name, setup->roster.at[d].command->pdata[0]);
        const OwnDialect *own = setup->roster.at[d].own_dialect;
        g_autofree char *dialect = g_strconcat("the dialect of ", setup->roster.at[d].name, NULL);
        if (own)
            json_object_set_new(stamps, dialect, json_string(own->checksum));
    }
    g_autofree char *checksum = dialect_checksum(setup->isa);
    json_object_set_new(stamps, "the architecture's file or its dialects", json_string(checksum));
    return stamps;
}

bool made_by_another_teasel(const json_t *summary) {
    g_autoptr(json_t) stamps = json_object();
    stamp_program(stamps, own_program, own_path);
    const char *then = json_text(json_object_get(summary, "stamps"), own_program);
    return !g_str_equal(json_text(summary, "teasel"), TEASEL_VERSION) ||
           (*then && !g_str_equal(then, json_text(stamps, own_program)));
}

static void refuse_difference(const char *folder, const char *difference) {
    if (difference)
        die("cannot resume the run in %s. Then and now differ in %s. Resume it as it was started, "
            "or start a new run in another folder.",
            folder, difference);
}

void resume_check_conditions(const Store *store, const json_t *summary, const char *folder) {
    const json_t *stored = store_summary(store);
    if (store_format_version(store) != STORE_FORMAT_VERSION && store_journal_size(store))
        die("cannot resume the run in %s. An earlier release started it, which chose other inputs "
            "and gave causes other ids. It is unchanged, and `show`, `export` and `diff` read it. "
            "Finish it with that release, or start a new run in another folder.",
            folder);
    refuse_difference(folder, conditions_difference(stored, summary));
    refuse_difference(folder, json_difference("shard", json_object_get(stored, "shard"),
                                              json_object_get(summary, "shard")));
    static const char *const options[] = {"timeout", "external", "decoder-option"};
    for (size_t i = 0; i < G_N_ELEMENTS(options); i++)
        refuse_difference(
            folder, json_difference(
                        options[i], json_object_get(json_object_get(stored, "setup"), options[i]),
                        json_object_get(json_object_get(summary, "setup"), options[i])));
}

typedef struct {
    const char *folder;
    GArray *records;
} Recheck;

static void recheck_records(Diagnoser *diagnoser, size_t task, void *context) {
    (void)task;
    const Recheck *recheck = context;
    const Record *records = (const Record *)recheck->records->data;
    g_autoptr(GArray) inputs = input_array_new();
    for (size_t i = 0; i < recheck->records->len; i++)
        g_array_append_vals(inputs, &records[i].input, 1);
    g_auto(AnswerTable) table = {0};
    worker_set_ask_all(&diagnoser->judge->workers, inputs, &table);
    for (size_t i = 0; i < inputs->len && !stop_is_due(); i++) {
        for (size_t d = 0; d < records[i].count; d++) {
            const Decoding *then = &records[i].of[d];
            const Answer *now = &table.of[d].at[i];
            if (then->is_unplaced || (then->length == now->length &&
                                      (!now->length || g_str_equal(then->text, now->text))))
                continue;
            refuse_difference(recheck->folder,
                              g_strdup_printf("what %s says of %s: '%s' against '%s'",
                                              diagnoser->judge->setup->roster.at[d].name,
                                              input_text(&records[i].input).text,
                                              then->length ? then->text : "invalid",
                                              now->length ? now->text : "invalid"));
        }
    }
}

void resume_check_programs(Store *store, const json_t *summary, ThreadPool *pool,
                           const char *folder) {
    const json_t *stored = json_object_get(store_summary(store), "stamps");
    const char *name = NULL;
    json_t *stamp = NULL;
    json_object_foreach(json_object_get(summary, "stamps"), name, stamp) {
        refuse_difference(folder, json_difference(name, json_object_get(stored, name), stamp));
    }
    g_autofree char *lines = store_batch_count(store) ? store_records(store, 0) : g_strdup("");
    g_autoptr(GArray) records = g_array_new(FALSE, FALSE, sizeof(Record));
    size_t decoders = json_array_size(json_object_get(summary, "decoders"));
    Record record;
    for (char *rest = lines;
         records->len < RECORDS_RECHECKED && pack_next(&rest, decoders, &record);)
        if (record.count)
            g_array_append_val(records, record);
    thread_pool_run(pool, 1, recheck_records, NULL, &(Recheck){folder, records});
}
