package io.redjay.annotations.internal;

import java.lang.annotation.Annotation;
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
        Writes writes = new Writes(site.container());
        return new WritingMethod<>(
                details,
                put.afterInvocation(),
                ExceptionFilter.of(put.cacheFor(), put.noCacheFor(), false),
                call -> writes.put(caches.apply(call), keys.apply(call), call.valueArgument()));
    }

    static CachedMethod of(Site site, CacheRemove remove) {
        MethodDetails<CacheRemove> details = site.details(remove, remove.cacheName());
        Function<Call<?>, Cache<Object, Object>> caches = site.caches(details, remove.cacheResolverFactory());
        Function<Call<?>, Object> keys = site.keys(remove.cacheKeyGenerator());
        Writes writes = new Writes(site.container());
        return new WritingMethod<>(
                details,
                remove.afterInvocation(),
                ExceptionFilter.of(remove.evictFor(), remove.noEvictFor(), false),
                call -> writes.remove(caches.apply(call), keys.apply(call)));
    }

    static CachedMethod of(Site site, CacheRemoveAll removeAll) {
        MethodDetails<CacheRemoveAll> details = site.details(removeAll, removeAll.cacheName());
        Function<Call<?>, Cache<Object, Object>> caches = site.caches(details, removeAll.cacheResolverFactory());
        Writes writes = new Writes(site.container());
        return new WritingMethod<>(
                details,
                removeAll.afterInvocation(),
                ExceptionFilter.of(removeAll.evictFor(), removeAll.noEvictFor(), false),
                call -> writes.removeAll(caches.apply(call)));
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
