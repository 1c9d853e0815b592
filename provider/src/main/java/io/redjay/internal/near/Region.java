package io.redjay.internal.near;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.RemovalCause;
import io.redjay.internal.codec.Retained;
import io.redjay.internal.store.RedisKey;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.LongAdder;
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
    private final LongAdder bytes = new LongAdder();
    private final Admission admission = new Admission();
    private final LongAdder evictions = new LongAdder();
    final LongAdder invalidations = new LongAdder();
    private final long maxEntries;
    private volatile boolean closed;

    Region(NearCache near, long maxEntries) {
        this.near = near;
        this.maxEntries = maxEntries == 0 ? Long.MAX_VALUE : maxEntries;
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
        // All maps share one type profile, so only this lets the JIT inline a string's hashCode and equals.
        Copy copy = key instanceof String text ? copies.get(text) : copies.get(key);
        if (copy == null || !copy.isServable(now)) {
            return null;
        }
        if (copy.reportedHits < HITS_ALWAYS_REPORTED || (now * SCRAMBLE) >>> SAMPLE_SHIFT == 0) {
            report(copy);
        }
        return copy;
    }

    private void report(Copy copy) {
        if (copy.reportedHits == 0) {
            admission.proved();
        }
        if (copy.reportedHits < HITS_ALWAYS_REPORTED) {
            copy.reportedHits++;
        }
        near.used(copy);
        if (entryLimit != null) {
            entryLimit.asMap().get(copy.redisKey);
        }
    }

    boolean mirrors(Copy copy) {
        return copies.get(copy.key) == copy;
    }

    public boolean holds(Object key) {
        return copies.containsKey(key);
    }

    /** Whether a write should bring this key's copy up to date. Not if nobody has read what the last write left. */
    public boolean isInDemand(Object key) {
        Copy copy = copies.get(key);
        return copy != null && (copy.reportedHits > 0 || !copy.unasked);
    }

    /** Whether the next miss should be kept. */
    public boolean admits() {
        return admission.admits();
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
        admission.kept();
        if (entryLimit != null) {
            entryLimit.put(copy.redisKey, copy);
            for (Copy evicted = overLimit.poll(); evicted != null; evicted = overLimit.poll()) {
                near.drop(evicted);
                countEviction();
            }
        }
        if (closed) {
            near.drop(copy);
        }
    }

    // These two run inside Caffeine's lock for the key, which keeps the mirror exact.

    void mirror(Copy copy) {
        Copy old = copies.put(copy.key, copy);
        weigh(copy.weight - (old == null ? 0 : old.weight));
    }

    void unmirror(Copy copy) {
        if (copies.remove(copy.key, copy)) {
            weigh(-copy.weight);
        }
    }

    private void weigh(long change) {
        bytes.add(change);
        near.bytes.add(change);
    }

    void countEviction() {
        evictions.increment();
        admission.evicted();
    }

    /** Runs outside that lock. */
    void removed(Copy copy) {
        if (entryLimit != null) {
            entryLimit.asMap().remove(copy.redisKey, copy);
        }
    }

    public long entries() {
        return copies.mappingCount();
    }

    public long bytes() {
        return bytes.sum();
    }

    public long evictions() {
        return evictions.sum();
    }

    /** How many copies were dropped because their entries changed. */
    public long invalidations() {
        return invalidations.sum();
    }

    /** About how many more copies like the present ones fit without an eviction. */
    public long room() {
        long free = near.freeBytes();
        long entries = entries();
        long fitting = entries == 0 ? Long.signum(free) : free / Math.max(1, bytes() / entries);
        return Math.max(0, Math.min(fitting, maxEntries - entries));
    }

    /** Frees the room of copies that have expired, or lost their lease. */
    public void dropUnservable() {
        for (Copy copy : copies.values()) {
            if (!copy.isServable(System.nanoTime())) {
                near.drop(copy);
            }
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
