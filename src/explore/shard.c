#include "explore/shard.h"

#include "base/error.h"

bool shard_parse(const char *text, Shard *shard, GError **error) {
    g_auto(GStrv) sides = g_strsplit(text, "/", 2);
    guint64 index = 0;
    guint64 count = 0;
    if (g_strv_length(sides) != 2 ||
        !g_ascii_string_to_unsigned(sides[1], 10, 1, MOST_SHARDS, &count, NULL) ||
        !g_ascii_string_to_unsigned(sides[0], 10, 0, count - 1, &index, NULL))
        return fail(error, "--shard is '%s'. Write I/N, with I from 0 to N-1 and N up to %d.", text,
                    MOST_SHARDS);
    *shard = (Shard){index, count};
    return true;
}

/* period * index / count, which could overflow if it were written so. */
static uint64_t boundary(uint64_t period, uint64_t index, uint64_t count) {
    return period / count * index + period % count * index / count;
}

Share shard_share(Shard shard, uint64_t period, uint64_t end) {
    uint64_t count = MAX(shard.count, 1);
    Share share = {.period = period, .first = boundary(period, shard.index, count)};
    share.width = boundary(period, shard.index + 1, count) - share.first;
    uint64_t rest = end % period;
    share.size = end / period * share.width +
                 (rest > share.first ? MIN(rest - share.first, share.width) : 0);
    return share;
}
