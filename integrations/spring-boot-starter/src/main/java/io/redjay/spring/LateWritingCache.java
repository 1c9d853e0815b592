package io.redjay.spring;

import io.redjay.RedjayCache;

/**
 * What {@code @CachePut} and {@code @CacheEvict} see on a method that returns a future or a publisher. Spring writes on
 * the thread that completes it, which may be an event loop. So the write only begins there, and the result waits for it.
 */
final class LateWritingCache extends RedjaySpringCache {
    private final Invocation invocation;

    LateWritingCache(RedjayCache<Object, Object> cache, boolean allowNullValues, Invocation invocation) {
        super(cache, allowNullValues, invocation);
        this.invocation = invocation;
    }

    @Override
    void write(Object key, Object stored) {
        invocation.write(
                () -> cache.async().put(key, stored),
                (handler, failure) -> handler.handleCachePutError(failure, this, key, fromStoreValue(stored)));
    }

    @Override
    public void evict(Object key) {
        note(touched -> touched.removed(cache, key));
        invocation.write(
                () -> cache.async().remove(key),
                (handler, failure) -> handler.handleCacheEvictError(failure, this, key));
    }

    @Override
    public void clear() {
        note(touched -> touched.cleared(cache));
        invocation.write(
                () -> cache.async().clear(), (handler, failure) -> handler.handleCacheClearError(failure, this));
    }
}
