package io.redjay.annotations.internal;

import io.redjay.Lookup;
import io.redjay.RedjayCache;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import javax.cache.Cache;
import javax.cache.CacheManager;

/** What the end of one transaction does to caches. None of it may reach a writer, which would delete real records. */
final class Cleanup {
    private final Set<CacheManager> fenced = new HashSet<>();

    /** Drops the entries. Another provider's write-through cache can do that only by dropping all. */
    static void drop(Cache<Object, Object> cache, Set<Object> keys) {
        if (cache instanceof RedjayCache<Object, Object> redjay) {
            redjay.clear(keys);
        } else if (Backing.of(cache).writesThrough()) {
            cache.clear();
        } else {
            cache.removeAll(keys);
        }
    }

    /** Drops the keys that no longer hold what was put. An absent one too: someone may be loading the old state. */
    void dropChanged(Cache<Object, Object> cache, Map<Object, Object> put) {
        Set<Object> changed = new HashSet<>(put.keySet());
        try {
            fence(cache);
            Map<Object, Object> held = read(cache, changed);
            put.forEach((key, value) -> {
                if (Objects.deepEquals(value, held.get(key))) {
                    changed.remove(key);
                }
            });
        } finally {
            if (!changed.isEmpty()) {
                drop(cache, changed);
            }
        }
    }

    /** One fence serves all caches of a manager. */
    private void fence(Cache<Object, Object> cache) {
        if (cache instanceof RedjayCache<Object, Object> redjay && !fenced.contains(cache.getCacheManager())) {
            redjay.fence();
            fenced.add(cache.getCacheManager());
        }
    }

    private static Map<Object, Object> read(Cache<Object, Object> cache, Set<Object> keys) {
        if (!(cache instanceof RedjayCache<Object, Object> redjay
                && Backing.of(cache).readsThrough())) {
            return cache.getAll(keys);
        }
        // A bulk read would call the loader, and wait for the loads of others.
        Map<Object, Object> held = new HashMap<>();
        for (Object key : keys) {
            try (Lookup<Object> lookup = redjay.lookup(key)) {
                Object value = lookup.value();
                if (value != null) {
                    held.put(key, value);
                }
            }
        }
        return held;
    }
}
