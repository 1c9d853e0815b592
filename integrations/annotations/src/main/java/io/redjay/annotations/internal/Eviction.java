package io.redjay.annotations.internal;

import java.util.Set;
import javax.cache.Cache;

/** The removal of one entry by a caller who need not know whether it was there. */
public final class Eviction {
    private Eviction() {}

    /** {@code remove} takes a script, to find its answer. A writer still expects that call for a single key. */
    public static void evict(Cache<Object, Object> cache, Object key) {
        if (Cleanup.writesThrough(cache)) {
            cache.remove(key);
        } else {
            cache.removeAll(Set.of(key));
        }
    }
}
