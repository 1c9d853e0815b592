package io.redjay;

import java.time.Duration;

/**
 * What one cache has done in this JVM since it was created, and what it holds nearby now. The numbers are read one after
 * the other, while calls go on.
 *
 * @param nearHits keys that a read found in this JVM
 * @param remoteHits keys that a read found in Redis
 * @param misses keys that a read did not find, whether or not they were then loaded
 * @param puts values that writes have stored; loads and fills are not among them
 * @param removals removals of single keys, whether or not they had an entry
 * @param loads calls of a loader that have ended, and fills of a {@link Lookup}
 * @param loadFailures those of them that threw
 * @param loadTime the time that all loads took; for a fill, the time since its lookup
 * @param refreshes entries that were reloaded ahead of their expiry
 * @param graceHits misses that were answered with an expired value
 * @param invalidations near copies that were dropped because their entries had changed
 * @param evictions near copies that were dropped for lack of room
 * @param nearEntries the near copies, those that say that a key is absent included
 * @param nearBytes an estimate of the heap that they take
 * @param unreadableValues reads that found a value which this JVM cannot read, and so were misses: one of another version
 *     of its class, or corrupt or foreign bytes
 * @param eventGaps places where this JVM's listeners may have missed events: one for each disconnection, and one for each
 *     event that a full queue dropped or that could not be read. A listener that mirrors the cache should rebuild its
 *     mirror when this grows
 */
public record CacheMetrics(
        long nearHits,
        long remoteHits,
        long misses,
        long puts,
        long removals,
        long loads,
        long loadFailures,
        Duration loadTime,
        long refreshes,
        long graceHits,
        long invalidations,
        long evictions,
        long nearEntries,
        long nearBytes,
        long unreadableValues,
        long eventGaps) {
    /** Returns the hits of both kinds. */
    public long hits() {
        return nearHits + remoteHits;
    }
}
