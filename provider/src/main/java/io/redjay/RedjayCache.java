package io.redjay;

import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.LongConsumer;
import javax.cache.Cache;
import org.jspecify.annotations.Nullable;

/**
 * What a Redjay cache offers beyond JCache. Get it with {@code cache.unwrap(RedjayCache.class)}.
 *
 * @param <K> the type of the keys
 * @param <V> the type of the values
 */
public interface RedjayCache<K, V> extends Cache<K, V> {
    /**
     * Returns the key's value, loading it if it is absent. Of all callers in all JVMs that miss a key, one runs its loader
     * and the others wait for the result. That is stored unless the key was written, removed or cleared meanwhile. In an
     * outage the loader runs and nothing is stored, unless {@code on-failure} is {@code throw}.
     *
     * <p>The loader runs on this thread, in place of the cache's own, and what it throws reaches this caller as it is. With
     * {@code refresh-ahead} it may also run on another thread, after this call has returned.
     *
     * @return null if the loader returned null, which is not stored
     */
    @Nullable
    V get(K key, Function<? super K, ? extends @Nullable V> loader);

    /**
     * The same for many keys. The loader is given those that are absent and that nobody else is loading, about 10,000 at a
     * time. Keys that it leaves out are left out of the result, and others that it adds are ignored.
     */
    Map<K, V> getAll(Set<? extends K> keys, Function<? super Set<K>, ? extends Map<? extends K, ? extends V>> loader);

    /**
     * Reads a key for a caller that finds the value itself after a miss, and may then {@linkplain Lookup#fill store} it. It
     * calls no loader, and waits for no other caller's load.
     */
    Lookup<V> lookup(K key);

    /**
     * Stores a value that expires after exactly {@code ttl}, whatever the cache's {@code ttl} or policy says of writes.
     *
     * @throws IllegalArgumentException if {@code ttl} is under a millisecond or over a century
     * @throws UnsupportedOperationException if reads would lengthen the entry's life: with {@code idle} but no
     *     {@code ttl}, or with a standard policy that acts on access
     */
    void put(K key, V value, Duration ttl);

    /** As {@link #putIfAbsent(Object, Object)}, with a TTL as in {@link #put(Object, Object, Duration)}. */
    boolean putIfAbsent(K key, V value, Duration ttl);

    /**
     * Drops these keys' entries as {@link #clear()} drops all: no writer, listener or statistic hears of it. A load that is
     * under way stores nothing. In an outage it throws, unless {@code on-failure} is {@code degrade}.
     */
    void clear(Set<? extends K> keys);

    /**
     * Returns how long the entry has left: empty if it is absent, and {@code ChronoUnit.FOREVER.getDuration()} if it does
     * not expire. This is no access, and calls no loader.
     */
    Optional<Duration> remainingTtl(K key);

    /**
     * Brings this cache's entries from Redis into the near cache, until all are there or it is full. It calls no loader,
     * and counts as no access. An outage or an interrupt ends it with a {@link javax.cache.CacheException}.
     *
     * @param progress is told on this thread how many entries have been added so far, about once for each thousand. What it
     *     throws ends the call
     * @return how many entries were added
     */
    long preload(LongConsumer progress);

    /** Returns the view of this cache whose calls do not block. */
    AsyncCache<K, V> async();

    /** The same as {@link RedjayCacheManager#fence()}. */
    void fence();

    /** Returns what this cache has done in this JVM. It asks nothing of Redis, and needs no statistics to be enabled. */
    CacheMetrics metrics();
}
