package io.redjay;

import javax.cache.Cache;

/**
 * What a Redjay cache offers beyond JCache. Get it with {@code cache.unwrap(RedjayCache.class)}.
 *
 * @param <K> the type of the keys
 * @param <V> the type of the values
 */
public interface RedjayCache<K, V> extends Cache<K, V> {
    /** The same as {@link RedjayCacheManager#fence()}. */
    void fence();

    /**
     * Counts the places where this JVM's listeners of this cache may have missed events: one for each disconnection,
     * and one for each event that a full queue dropped or that could not be read. A listener that mirrors the cache
     * should rebuild its mirror when this grows.
     */
    long eventGaps();

    /**
     * Counts the reads that found a value which this JVM cannot read, and so were misses: one of another version of
     * its class, or corrupt or foreign bytes.
     */
    long unreadableValues();
}
