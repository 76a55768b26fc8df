#include "oracle/assembly_cache.h"

#include "base/hash.h"

#include <string.h>

enum { ENTRIES = 1 << 17 };

typedef struct {
    uint64_t key;
    Assembly assembly; /* owns its message */
} CacheEntry;

/* A new entry takes the place of the one that its key falls on. */
struct AssemblyCache {
    GMutex lock;
    CacheEntry entries[ENTRIES];
};

AssemblyCache *assembly_cache_new(void) {
    AssemblyCache *cache = g_new0(AssemblyCache, 1);
    g_mutex_init(&cache->lock);
    return cache;
}

void assembly_cache_free(AssemblyCache *cache) {
    for (size_t i = 0; i < ENTRIES; i++)
        g_free((char *)cache->entries[i].assembly.message);
    g_mutex_clear(&cache->lock);
    g_free(cache);
}

static uint64_t hash_text(uint64_t seed, const char *text) {
    return text ? hash_pair(seed, XXH3_64bits(text, strlen(text))) : seed;
}

static uint64_t key_of(uint64_t options, const AssemblyJob *job) {
    return hash_text(hash_text(options, job->context), job->text);
}

/* Fills in the results that are known, and returns the other jobs. */
static GArray *recall(AssemblyCache *cache, uint64_t options, const GArray *jobs,
                      GStringChunk *messages) {
    GArray *unknown = g_array_new(FALSE, FALSE, sizeof(AssemblyJob));
    g_mutex_lock(&cache->lock);
    for (size_t i = 0; i < jobs->len; i++) {
        const AssemblyJob *job = &g_array_index(jobs, AssemblyJob, i);
        uint64_t key = key_of(options, job);
        const CacheEntry *entry = &cache->entries[key % ENTRIES];
        if (entry->key != key) {
            g_array_append_vals(unknown, job, 1);
            continue;
        }
        *job->result = entry->assembly;
        if (entry->assembly.message)
            job->result->message = g_string_chunk_insert(messages, entry->assembly.message);
    }
    g_mutex_unlock(&cache->lock);
    return unknown;
}

/* A failure of the assembler's own may be that of a stop, so it is not kept. */
static void remember(AssemblyCache *cache, uint64_t options, const GArray *jobs) {
    g_mutex_lock(&cache->lock);
    for (size_t i = 0; i < jobs->len; i++) {
        const AssemblyJob *job = &g_array_index(jobs, AssemblyJob, i);
        if (g_strcmp0(job->result->message, MESSAGE_BROKE) == 0)
            continue;
        uint64_t key = key_of(options, job);
        CacheEntry *entry = &cache->entries[key % ENTRIES];
        g_free((char *)entry->assembly.message);
        *entry = (CacheEntry){key, *job->result};
        entry->assembly.message = g_strdup(job->result->message);
    }
    g_mutex_unlock(&cache->lock);
}

void assemble_through_cache(const Assembler *assembler, char *const *options, const GArray *jobs,
                            GStringChunk *messages) {
    uint64_t hash = options != NULL;
    for (char *const *option = options; option && *option; option++)
        hash = hash_text(hash, *option);
    g_autoptr(GArray) unknown = recall(assembler->cache, hash, jobs, messages);
    assemble_batch(assembler, options, unknown, messages);
    remember(assembler->cache, hash, unknown);
}
