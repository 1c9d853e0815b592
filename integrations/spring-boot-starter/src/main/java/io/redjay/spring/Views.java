package io.redjay.spring;

import io.redjay.RedjayCache;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.cache.Cache;
import org.springframework.cache.interceptor.BasicOperation;
import org.springframework.cache.interceptor.CacheableOperation;
import org.springframework.cache.jcache.JCacheCache;
import org.springframework.cache.support.AbstractValueAdaptingCache;
import org.springframework.cache.transaction.TransactionAwareCacheDecorator;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** Chooses what one operation of one call sees in place of each Redjay cache. */
final class Views {
    enum Purpose {
        FILL,
        WRITE,
        /** A write that Spring makes when the method returns, whatever it returns. */
        BLOCKING_WRITE;

        static Purpose of(BasicOperation operation) {
            return operation instanceof CacheableOperation ? FILL : WRITE;
        }
    }

    private Views() {}

    /** Whether all come straight from {@link RedjaySpringCacheManager}. */
    static boolean areRedjaysOwn(Collection<? extends Cache> caches) {
        for (Cache cache : caches) {
            if (cache.getClass() != RedjaySpringCache.class) {
                return false;
            }
        }
        return true;
    }

    /** @param invocation null under an interceptor that Redjay cannot replace */
    static Collection<? extends Cache> of(
            Collection<? extends Cache> caches, Purpose purpose, @Nullable Invocation invocation) {
        List<Cache> views = new ArrayList<>(caches.size());
        FillingCache previous = null;
        for (Cache cache : caches) {
            Cache view = of(cache, purpose, invocation);
            if (view instanceof FillingCache filling) {
                if (previous != null) {
                    previous.precede(filling);
                }
                previous = filling;
            }
            views.add(view);
        }
        return views;
    }

    @SuppressWarnings("unchecked") // Spring's caches take any object
    private static Cache of(Cache cache, Purpose purpose, @Nullable Invocation invocation) {
        if (!(cache.getNativeCache() instanceof RedjayCache<?, ?> found)) {
            return cache;
        }
        if (cache instanceof RedjaySpringCache || cache.getClass() == JCacheCache.class) {
            RedjayCache<Object, Object> redjay = (RedjayCache<Object, Object>) found;
            boolean allowNullValues = ((AbstractValueAdaptingCache) cache).isAllowNullValues();
            if (purpose == Purpose.FILL) {
                return new FillingCache(redjay, allowNullValues, invocation);
            }
            return purpose == Purpose.WRITE && invocation != null && invocation.expectLateWrites()
                    ? new LateWritingCache(redjay, allowNullValues, invocation)
                    : new RedjaySpringCache(redjay, allowNullValues, invocation);
        }
        if (cache.getClass() == TransactionAwareCacheDecorator.class) {
            if (invocation != null) {
                invocation.lastUntilTransactionEnds();
            }
            // At a commit, nobody would wait for a late write.
            return new TransactionAwareCacheDecorator(of(
                    ((TransactionAwareCacheDecorator) cache).getTargetCache(),
                    purpose == Purpose.FILL || !TransactionSynchronizationManager.isSynchronizationActive()
                            ? purpose
                            : Purpose.BLOCKING_WRITE,
                    invocation));
        }
        return purpose == Purpose.FILL ? new DecoratedCache(cache, invocation) : cache;
    }
}
