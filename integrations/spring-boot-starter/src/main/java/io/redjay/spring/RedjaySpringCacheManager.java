package io.redjay.spring;

import io.redjay.RedjayCache;
import io.redjay.RedjayCacheManager;
import io.redjay.annotations.internal.Caches;
import java.util.Collection;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.StreamSupport;
import org.springframework.cache.Cache;
import org.springframework.cache.CacheManager;

/** Spring's view of a Redjay manager. A cache is made at its first use, with a {@code ttl} of an hour unless set. */
public final class RedjaySpringCacheManager implements CacheManager {
    private final RedjayCacheManager manager;
    private final Map<String, RedjaySpringCache> caches = new ConcurrentHashMap<>();

    /** Wraps a manager, which stays its owner's to close. */
    public RedjaySpringCacheManager(RedjayCacheManager manager) {
        this.manager = manager;
    }

    @Override
    public Cache getCache(String name) {
        RedjaySpringCache cache = caches.get(name);
        if (cache == null || cache.getNativeCache().isClosed()) {
            cache = new RedjaySpringCache((RedjayCache<Object, Object>) Caches.named(manager, name), true, null);
            caches.put(name, cache);
        }
        return cache;
    }

    @Override
    public Collection<String> getCacheNames() {
        return StreamSupport.stream(manager.getCacheNames().spliterator(), false)
                .toList();
    }
}
