package io.redjay.annotations.internal;

import io.redjay.Lookup;
import io.redjay.RedjayCache;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.function.Function;
import javax.cache.Cache;
import javax.cache.annotation.CacheResult;
import org.jspecify.annotations.Nullable;

/** {@link CacheResult}: the method is the cache's loader, so it runs once for the fleet and its result is a fill. */
final class ResultMethod implements CachedMethod {
    private final MethodDetails<CacheResult> details;
    private final Container container;
    private final Writes writes;
    private final boolean skipGet;
    private final Function<Call<?>, Object> keys;
    private final Function<Call<?>, Cache<Object, Object>> caches;
    private final @Nullable Function<Call<?>, Cache<Object, Object>> exceptionCaches;
    private final ExceptionFilter cachedExceptions;

    ResultMethod(Site site, CacheResult annotation) {
        Class<?> returned = site.method().getReturnType();
        if (Future.class.isAssignableFrom(returned) || CompletionStage.class.isAssignableFrom(returned)) {
            throw MethodDetails.misuse(
                    site.method(),
                    "returns a future, which is no value to store. Annotate a method that returns the result itself,"
                            + " or use RedjayCache.async().");
        }
        MethodDetails<CacheResult> described = site.details(annotation, annotation.cacheName());
        details = described;
        container = site.container();
        writes = new Writes(container);
        skipGet = annotation.skipGet();
        keys = site.keys(annotation.cacheKeyGenerator());
        caches = site.caches(described, annotation.cacheResolverFactory());
        exceptionCaches = annotation.exceptionCacheName().isEmpty()
                ? null
                : site.caches(
                        annotation.exceptionCacheName(),
                        annotation.cacheResolverFactory(),
                        factory -> factory.getExceptionCacheResolver(described));
        cachedExceptions = ExceptionFilter.of(annotation.cachedExceptions(), annotation.nonCachedExceptions(), true);
    }

    @Override
    public @Nullable Object invoke(Object target, @Nullable Object[] arguments, Body body) throws Throwable {
        Call<CacheResult> call = new Call<>(details, target, arguments);
        Object key = keys.apply(call);
        Cache<Object, Object> cache = caches.apply(call);
        Cache<Object, Object> exceptions = exceptionCaches == null ? null : exceptionCaches.apply(call);
        if (skipGet) {
            Object result = exceptions == null
                    ? body.proceed()
                    : recording(body, thrown -> writes.put(exceptions, key, thrown));
            writes.put(cache, key, result);
            return result;
        }
        if (exceptions == null) {
            return load(cache, key, body);
        }
        // Plain reads first, so that a cached exception is a near hit and no contest for the load.
        Object hit = cache.get(key);
        if (hit != null) {
            return hit;
        }
        rethrow(exceptions.get(key));
        return load(cache, key, () -> runUnlessFailed(exceptions, key, body));
    }

    private @Nullable Object load(Cache<Object, Object> cache, Object key, Body body) throws Throwable {
        if (!(cache instanceof RedjayCache<Object, Object> redjay)) {
            return loadElsewhere(cache, key, body);
        }
        try {
            return redjay.get(key, absent -> {
                // A transaction that can only roll back may void this load at once.
                container.note(touched -> touched.filled(cache, key));
                try {
                    return body.proceed();
                } catch (Throwable thrown) {
                    throw new MethodFailed(thrown);
                }
            });
        } catch (MethodFailed e) {
            throw e.thrown;
        }
    }

    /** A resolver may return another provider's cache, which offers only what JSR-107 does. */
    private @Nullable Object loadElsewhere(Cache<Object, Object> cache, Object key, Body body) throws Throwable {
        Object value = cache.get(key);
        if (value == null) {
            value = body.proceed();
            if (value != null) {
                writes.put(cache, key, value);
            }
        }
        return value;
    }

    /** Looks again, since this caller may have waited for one whose method failed. */
    private @Nullable Object runUnlessFailed(Cache<Object, Object> exceptions, Object key, Body body) throws Throwable {
        if (!(exceptions instanceof RedjayCache<Object, Object> redjay)) {
            return recording(body, thrown -> exceptions.put(key, thrown));
        }
        try (Lookup<Object> lookup = redjay.lookup(key)) {
            rethrow(lookup.value());
            return recording(body, lookup::fill);
        }
    }

    private @Nullable Object recording(Body body, Consumer<Throwable> store) throws Throwable {
        try {
            return body.proceed();
        } catch (Throwable thrown) {
            cachedExceptions.ifPasses(thrown, () -> store.accept(thrown));
            throw thrown;
        }
    }

    private static void rethrow(@Nullable Object cached) throws Throwable {
        if (cached instanceof Throwable thrown) {
            throw thrown;
        }
    }

    /** Carries the method's exception, checked or not, through the loader. */
    private static final class MethodFailed extends RuntimeException {
        final Throwable thrown;

        MethodFailed(Throwable thrown) {
            super(null, thrown, false, false);
            this.thrown = thrown;
        }
    }
}
