package io.redjay.annotations.internal;

import io.redjay.Lookup;
import io.redjay.RedjayCache;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import javax.cache.Cache;
import javax.cache.configuration.CompleteConfiguration;
import javax.cache.configuration.Configuration;

/** What the end of a transaction does to a cache. None of it may reach a writer, which would delete real records. */
public final class Cleanup {
    private Cleanup() {}

    /** Drops the entries. Another provider's write-through cache can do that only by dropping all. */
    public static void drop(Cache<Object, Object> cache, Set<Object> keys) {
        if (cache instanceof RedjayCache<Object, Object> redjay) {
            redjay.clear(keys);
        } else if (writesThrough(cache)) {
            cache.clear();
        } else {
            cache.removeAll(keys);
        }
    }

    /** Whether a removal would also delete the entry's record. */
    @SuppressWarnings("unchecked") // a class literal has no type arguments
    public static boolean writesThrough(Cache<Object, Object> cache) {
        Configuration<Object, Object> configuration = cache.getConfiguration(Configuration.class);
        return configuration instanceof CompleteConfiguration<Object, Object> complete && complete.isWriteThrough();
    }

    /** Drops the keys that no longer hold what was put. An absent one too: someone may be loading the old state. */
    public static void dropChanged(Cache<Object, Object> cache, Map<Object, Object> put) {
        Set<Object> changed = new HashSet<>(put.keySet());
        try {
            if (cache instanceof RedjayCache<Object, Object> redjay) {
                redjay.fence();
            }
            changed.removeIf(key -> holds(cache, key, Objects.requireNonNull(put.get(key))));
        } finally {
            if (!changed.isEmpty()) {
                drop(cache, changed);
            }
        }
    }

    private static boolean holds(Cache<Object, Object> cache, Object key, Object value) {
        if (!(cache instanceof RedjayCache<Object, Object> redjay)) {
            return Objects.deepEquals(value, cache.get(key));
        }
        try (Lookup<Object> lookup = redjay.lookup(key)) {
            return Objects.deepEquals(value, lookup.value());
        }
    }
}
