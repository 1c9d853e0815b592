package io.redjay.internal.near;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.RemovalCause;
import io.redjay.internal.codec.Retained;
import io.redjay.internal.store.RedisKey;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/**
 * One cache's share of the near cache, found by the user's own keys. Caffeine decides what stays, and this map mirrors
 * it, so that a hit encodes no key, allocates nothing, and mostly writes to no shared memory.
 */
public final class Region implements AutoCloseable {
    /** Caffeine hears of a copy's first hits, which tell a useful entry from a useless one, and then of one in 128. */
    private static final int HITS_ALWAYS_REPORTED = 8;

    private static final int SAMPLE_SHIFT = Long.SIZE - 7;
    private static final long SCRAMBLE = 0x9E3779B97F4A7C15L;

    private final NearCache near;
    private final ConcurrentHashMap<Object, Copy> copies = new ConcurrentHashMap<>();
    private final @Nullable Cache<RedisKey, Copy> entryLimit;
    // Dropped outside entryLimit's lock, so that the two Caffeine caches never wait for each other.
    private final Queue<Copy> overLimit = new ConcurrentLinkedQueue<>();
    private volatile boolean closed;

    Region(NearCache near, long maxEntries) {
        this.near = near;
        this.entryLimit = maxEntries == 0
                ? null
                : Caffeine.newBuilder()
                        .maximumSize(maxEntries)
                        .executor(Runnable::run)
                        .evictionListener((@Nullable RedisKey key, @Nullable Copy copy, RemovalCause cause) ->
                                overLimit.add(copy))
                        .build();
    }

    /** The copy that may be served at {@code now}, which the caller has just read from {@link System#nanoTime}. */
    public @Nullable Copy hit(Object key, long now) {
        Copy copy = copies.get(key);
        if (copy == null || !copy.isServable(now)) {
            return null;
        }
        if (copy.reportedHits < HITS_ALWAYS_REPORTED || (now * SCRAMBLE) >>> SAMPLE_SHIFT == 0) {
            report(copy);
        }
        return copy;
    }

    private void report(Copy copy) {
        if (copy.reportedHits < HITS_ALWAYS_REPORTED) {
            copy.reportedHits++;
        }
        near.used(copy);
        if (entryLimit != null) {
            entryLimit.asMap().get(copy.redisKey);
        }
    }

    public boolean holds(Object key) {
        return copies.containsKey(key);
    }

    /**
     * Keeps what a fill has read, unless something has changed since.
     *
     * @param value null if the entry is absent
     */
    public void keep(Fill fill, Retained key, @Nullable Retained value) {
        Lease lease = fill.answeredOver();
        if (lease == null) {
            return;
        }
        Copy copy = new Copy(this, key, value, fill, lease);
        if (!near.install(fill, copy)) {
            return;
        }
        if (entryLimit != null) {
            entryLimit.put(copy.redisKey, copy);
            for (Copy evicted = overLimit.poll(); evicted != null; evicted = overLimit.poll()) {
                near.drop(evicted);
            }
        }
        if (closed) {
            near.drop(copy);
        }
    }

    // These two run inside Caffeine's lock for the key, which keeps the mirror exact.

    void mirror(Copy copy) {
        copies.put(copy.key, copy);
    }

    void unmirror(Copy copy) {
        copies.remove(copy.key, copy);
    }

    /** Runs outside that lock. */
    void removed(Copy copy) {
        if (entryLimit != null) {
            entryLimit.asMap().remove(copy.redisKey, copy);
        }
    }

    public void dropAll() {
        copies.values().forEach(near::drop);
    }

    @Override
    public void close() {
        closed = true;
        dropAll();
    }
}
