package io.redjay.annotations.internal;

import java.lang.annotation.Annotation;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import javax.cache.Cache;
import javax.cache.annotation.CachePut;
import javax.cache.annotation.CacheRemove;
import javax.cache.annotation.CacheRemoveAll;
import org.jspecify.annotations.Nullable;

/** {@link CachePut}, {@link CacheRemove} and {@link CacheRemoveAll}: one explicit write, before or after the method. */
record WritingMethod<A extends Annotation>(
        MethodDetails<A> details, boolean afterInvocation, ExceptionFilter despite, Consumer<Call<?>> write)
        implements CachedMethod {

    static CachedMethod of(Site site, CachePut put) {
        MethodDetails<CachePut> details = site.details(put, put.cacheName());
        Function<Call<?>, Cache<Object, Object>> caches = site.caches(details, put.cacheResolverFactory());
        Function<Call<?>, Object> keys = site.keys(put.cacheKeyGenerator());
        return new WritingMethod<>(
                details,
                put.afterInvocation(),
                ExceptionFilter.of(put.cacheFor(), put.noCacheFor(), false),
                call -> put(site.container(), caches.apply(call), keys.apply(call), call.valueArgument()));
    }

    static CachedMethod of(Site site, CacheRemove remove) {
        MethodDetails<CacheRemove> details = site.details(remove, remove.cacheName());
        Function<Call<?>, Cache<Object, Object>> caches = site.caches(details, remove.cacheResolverFactory());
        Function<Call<?>, Object> keys = site.keys(remove.cacheKeyGenerator());
        return new WritingMethod<>(
                details,
                remove.afterInvocation(),
                ExceptionFilter.of(remove.evictFor(), remove.noEvictFor(), false),
                call -> remove(site.container(), caches.apply(call), keys.apply(call)));
    }

    static CachedMethod of(Site site, CacheRemoveAll removeAll) {
        MethodDetails<CacheRemoveAll> details = site.details(removeAll, removeAll.cacheName());
        Function<Call<?>, Cache<Object, Object>> caches = site.caches(details, removeAll.cacheResolverFactory());
        return new WritingMethod<>(
                details,
                removeAll.afterInvocation(),
                ExceptionFilter.of(removeAll.evictFor(), removeAll.noEvictFor(), false),
                call -> {
                    Cache<Object, Object> cache = caches.apply(call);
                    write(site.container(), cache::removeAll, cache::clear, cache::clear);
                });
    }

    /** A cache cannot hold null, and must not keep the value that null replaces. Its record stays. */
    static void put(Container container, Cache<Object, Object> cache, Object key, @Nullable Object value) {
        Runnable drop = () -> Cleanup.drop(cache, Set.of(key));
        if (value != null) {
            write(container, () -> cache.put(key, value), () -> Cleanup.dropChanged(cache, Map.of(key, value)), drop);
        } else if (Cleanup.writesThrough(cache)) {
            write(container, drop, drop, drop);
        } else {
            remove(container, cache, key);
        }
    }

    private static void remove(Container container, Cache<Object, Object> cache, Object key) {
        Runnable drop = () -> Cleanup.drop(cache, Set.of(key));
        write(container, () -> Eviction.evict(cache, key), drop, drop);
    }

    /** Until the transaction commits, others still read the old state and may cache it again. */
    private static void write(Container container, Runnable write, Runnable committed, Runnable rolledBack) {
        try {
            write.run();
        } finally {
            // Only now, since a transaction that is marked for rollback takes the write back at once.
            container.afterTransaction(committed, rolledBack);
        }
    }

    @Override
    public @Nullable Object invoke(Object target, @Nullable Object[] arguments, Body body) throws Throwable {
        Call<A> call = new Call<>(details, target, arguments);
        if (!afterInvocation) {
            write.accept(call);
            return body.proceed();
        }
        Object result;
        try {
            result = body.proceed();
        } catch (Throwable thrown) {
            despite.ifPasses(thrown, () -> write.accept(call));
            throw thrown;
        }
        write.accept(call);
        return result;
    }
}
