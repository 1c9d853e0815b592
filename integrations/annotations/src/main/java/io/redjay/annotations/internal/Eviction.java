package io.redjay.annotations.internal;

import io.redjay.RedjayCache;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import javax.cache.Cache;

/** The removal of one entry by a caller who need not know whether it was there. */
public final class Eviction {
    private Eviction() {}

    /** {@code remove} takes a script, to find its answer. A writer still expects that call for a single key. */
    public static void evict(Cache<Object, Object> cache, Object key) {
        if (Backing.of(cache).writesThrough()) {
            cache.remove(key);
        } else {
            cache.removeAll(Set.of(key));
        }
    }

    /** The same, without waiting. */
    public static CompletableFuture<?> evictAsync(RedjayCache<Object, Object> cache, Object key) {
        return Backing.of(cache).writesThrough()
                ? cache.async().remove(key)
                : cache.async().removeAll(Set.of(key));
    }

    /**
     * A cache that cannot hold null must not keep the value that null replaces. A writer's record of it stays.
     *
     * @param eviction the caller's way to evict the key, for a cache without a writer
     */
    public static void putNull(Cache<Object, Object> cache, Object key, Runnable eviction) {
        if (Backing.of(cache).writesThrough()) {
            Cleanup.drop(cache, Set.of(key));
        } else {
            eviction.run();
        }
    }
}
