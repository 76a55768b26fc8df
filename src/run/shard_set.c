#include "run/shard_set.h"

#include "base/error.h"
#include "explore/shard.h"
#include "run/conditions.h"
#include "store/summary.h"

static Shard shard_of(const Store *store, const char *folder) {
    Shard shard;
    if (!shard_parse(json_text(store_summary(store), "shard"), &shard, NULL))
        die("%s is a whole run, not a shard. Merge only runs that were made with --shard.", folder);
    return shard;
}

static void require_same_run(const Store *first, const char *first_folder, const Store *store,
                             const char *folder) {
    if (store_format_version(first) != store_format_version(store))
        die("%s and %s were made by different releases of Teasel, whose causes have other ids. Run "
            "the older one again.",
            first_folder, folder);
    g_autofree char *difference = conditions_difference(store_summary(first), store_summary(store));
    if (difference)
        die("%s and %s are shards of different runs. They differ in %s. Run one of them again, as "
            "the other was.",
            first_folder, folder, difference);
}

static void require_finished(const json_t *summary, const char *folder) {
    const char *ending = json_text(summary, "ending");
    const char *fate = "is still running, or was killed";
    if (g_str_equal(ending, "time"))
        fate = "stopped at its time limit";
    else if (g_str_equal(ending, "interrupted"))
        fate = "was interrupted";
    if (!summary_is_finished(summary))
        die("shard %s in %s is unfinished: it %s. Finish it with `teasel run --resume`, or submit "
            "again.",
            json_text(summary, "shard"), folder, fate);
}

static void require_all(const ShardSet *set) {
    enum { MOST_NAMED = 20 };
    g_autoptr(GString) names = g_string_new(NULL);
    size_t missing = 0;
    for (size_t i = 0; i < set->count; i++)
        if (!set->stores[i] && missing++ < MOST_NAMED)
            g_string_append_printf(names, "%s%zu/%zu", names->len ? ", " : "", i, set->count);
    if (missing > MOST_NAMED)
        g_string_append_printf(names, " and %zu more", missing - MOST_NAMED);
    if (missing)
        die("%s missing: %s. Name the folder of every shard.",
            missing == 1 ? "a shard is" : "shards are", names->str);
}

ShardSet shard_set_open(char *const *folders) {
    ShardSet set = {0};
    const Store *first = NULL;
    for (char *const *folder = folders; *folder; folder++) {
        Store *store = store_open(*folder);
        Shard shard = shard_of(store, *folder);
        if (!first) {
            first = store;
            set = (ShardSet){shard.count, g_new0(const char *, shard.count),
                             g_new0(Store *, shard.count)};
        }
        if (shard.count != set.count)
            die("%s is one of %zu shards, and %s is one of %zu. Merge the shards of one run.",
                folders[0], set.count, *folder, (size_t)shard.count);
        require_same_run(first, folders[0], store, *folder);
        if (set.stores[shard.index])
            die("shard %s is repeated: in %s and in %s. Name it once.",
                json_text(store_summary(store), "shard"), set.folders[shard.index], *folder);
        require_finished(store_summary(store), *folder);
        set.folders[shard.index] = *folder;
        set.stores[shard.index] = store;
    }
    require_all(&set);
    return set;
}

void shard_set_clear(ShardSet *set) {
    for (size_t i = 0; i < set->count; i++)
        store_close(set->stores[i]);
    g_free(set->stores);
    g_free(set->folders);
}
