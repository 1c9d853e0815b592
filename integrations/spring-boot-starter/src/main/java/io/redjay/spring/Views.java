package io.redjay.spring;

import io.redjay.RedjayCache;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.LoggerFactory;
import org.springframework.cache.Cache;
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
        BLOCKING_WRITE
    }

    private static final Set<String> REPORTED_DECORATORS = ConcurrentHashMap.newKeySet();

    private Views() {}

    static Collection<? extends Cache> of(Collection<? extends Cache> caches, Purpose purpose) {
        Invocation invocation = Invocation.current();
        if (invocation == null) {
            return caches;
        }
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
    private static Cache of(Cache cache, Purpose purpose, Invocation invocation) {
        if (!(cache.getNativeCache() instanceof RedjayCache<?, ?> found)) {
            return cache;
        }
        if (cache instanceof RedjaySpringCache || cache.getClass() == JCacheCache.class) {
            RedjayCache<Object, Object> redjay = (RedjayCache<Object, Object>) found;
            boolean allowNullValues = ((AbstractValueAdaptingCache) cache).isAllowNullValues();
            if (purpose == Purpose.FILL) {
                return new FillingCache(redjay, allowNullValues, invocation);
            }
            return purpose != Purpose.BLOCKING_WRITE && invocation.expectLateWrites()
                    ? new LateWritingCache(redjay, allowNullValues, invocation)
                    : new RedjaySpringCache(redjay, allowNullValues);
        }
        if (cache.getClass() == TransactionAwareCacheDecorator.class) {
            invocation.lastUntilTransactionEnds();
            // At a commit, nobody would wait for a late write.
            return new TransactionAwareCacheDecorator(of(
                    ((TransactionAwareCacheDecorator) cache).getTargetCache(),
                    purpose == Purpose.FILL || !TransactionSynchronizationManager.isSynchronizationActive()
                            ? purpose
                            : Purpose.BLOCKING_WRITE,
                    invocation));
        }
        if (purpose == Purpose.FILL && REPORTED_DECORATORS.add(cache.getClass().getName())) {
            LoggerFactory.getLogger(Views.class)
                    .warn(
                            "{} stands between Spring and Redjay, so methods store their results as explicit writes,"
                                    + " which fail in an outage and can undo an eviction. Remove it, or use sync=true.",
                            cache.getClass().getName());
        }
        return cache;
    }
}
