#include "run/shard_set.h"

#include "base/error.h"
#include "base/paths.h"
#include "explore/shard.h"
#include "run/conditions.h"
#include "store/summary.h"

enum { MOST_KEPT_OPEN = 32 };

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

static bool holds_run(const char *folder) {
    g_autofree char *path = g_build_filename(folder, STORE_FILE_NAME, NULL);
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

/* Adds the runs in a folder that is none itself, or else the folder. */
static void add_folders(GPtrArray *folders, const char *folder) {
    guint before = folders->len;
    g_autoptr(GPtrArray) names = holds_run(folder) ? NULL : folder_names(folder, "");
    for (size_t i = 0; names && i < names->len; i++) {
        g_autofree char *inner = g_build_filename(folder, names->pdata[i], NULL);
        if (holds_run(inner))
            g_ptr_array_add(folders, g_steal_pointer(&inner));
    }
    if (folders->len == before)
        g_ptr_array_add(folders, g_strdup(folder));
}

static void add_shard(ShardSet *set, Store *store, const char *folder) {
    size_t index = shard_of(store, folder).index;
    if (set->stores[index])
        die("shard %s is repeated: in %s and in %s. Name it once.",
            json_text(store_summary(store), "shard"), set->folders[index], folder);
    require_finished(store_summary(store), folder);
    set->folders[index] = g_strdup(folder);
    set->stores[index] = store;
    store_disconnect(store);
}

ShardSet shard_set_open(char *const *folders) {
    g_autoptr(GPtrArray) all = g_ptr_array_new_with_free_func(g_free);
    for (char *const *folder = folders; *folder; folder++)
        add_folders(all, *folder);
    const char *first_folder = all->pdata[0];
    Store *first = store_open(first_folder);
    size_t count = shard_of(first, first_folder).count;
    ShardSet set = {count, g_new0(char *, count + 1), g_new0(Store *, count)};
    add_shard(&set, first, first_folder);
    for (size_t i = 1; i < all->len; i++) {
        const char *folder = all->pdata[i];
        Store *store = store_open(folder);
        size_t own_count = shard_of(store, folder).count;
        if (own_count != count)
            die("%s is one of %zu shards, and %s is one of %zu. Merge the shards of one run.",
                first_folder, count, folder, own_count);
        require_same_run(first, first_folder, store, folder);
        add_shard(&set, store, folder);
    }
    require_all(&set);
    return set;
}

Store *shard_set_visit(ShardSet *set, size_t index) {
    Store *store = set->stores[index];
    if (set->count > MOST_KEPT_OPEN && set->visited && set->visited != store)
        store_disconnect(set->visited);
    set->visited = store;
    store_reconnect(store);
    return store;
}

void shard_set_clear(ShardSet *set) {
    for (size_t i = 0; i < set->count; i++)
        store_close(set->stores[i]);
    g_free(set->stores);
    g_strfreev(set->folders);
}
