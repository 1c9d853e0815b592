package io.redjay.spring;

import io.redjay.RedjayCache;
import io.redjay.annotations.internal.Eviction;
import java.util.Objects;

/**
 * What {@code @CachePut} and {@code @CacheEvict} see on a method that returns a future or a publisher. Spring writes on
 * the thread that completes it, which may be an event loop. So the write only begins there, and the result waits for it.
 */
final class LateWritingCache extends RedjaySpringCache {
    LateWritingCache(RedjayCache<Object, Object> cache, boolean allowNullValues, Invocation invocation) {
        super(cache, allowNullValues, invocation);
    }

    @Override
    void write(Object key, Object stored) {
        call().write(
                        () -> cache.async().put(key, stored),
                        (handler, failure) -> handler.handleCachePutError(failure, this, key, fromStoreValue(stored)));
    }

    @Override
    void remove(Object key) {
        call().write(
                        () -> Eviction.evictAsync(cache, key),
                        (handler, failure) -> handler.handleCacheEvictError(failure, this, key));
    }

    @Override
    public void clear() {
        note(touched -> touched.cleared(cache));
        call().write(() -> cache.async().clear(), (handler, failure) -> handler.handleCacheClearError(failure, this));
    }

    private Invocation call() {
        return Objects.requireNonNull(invocation);
    }
}
