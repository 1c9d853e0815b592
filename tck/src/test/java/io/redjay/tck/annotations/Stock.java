package io.redjay.tck.annotations;

import jakarta.inject.Inject;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.lang.annotation.Annotation;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import javax.cache.Cache;
import javax.cache.CacheManager;
import javax.cache.annotation.CacheDefaults;
import javax.cache.annotation.CacheInvocationContext;
import javax.cache.annotation.CacheKey;
import javax.cache.annotation.CacheKeyGenerator;
import javax.cache.annotation.CacheKeyInvocationContext;
import javax.cache.annotation.CacheMethodDetails;
import javax.cache.annotation.CachePut;
import javax.cache.annotation.CacheRemove;
import javax.cache.annotation.CacheRemoveAll;
import javax.cache.annotation.CacheResolver;
import javax.cache.annotation.CacheResolverFactory;
import javax.cache.annotation.CacheResult;
import javax.cache.annotation.CacheValue;
import javax.cache.annotation.GeneratedCacheKey;

/** One method for each use of the annotations. A test passes in what the method's body does. */
@CacheDefaults(cacheName = "stock")
public class Stock {
    static final List<Class<?>> BEANS = List.of(Stock.class, ByRegion.class);

    @CacheResult
    public String find(@CacheKey String id, Callable<String> body) throws Exception {
        return body.call();
    }

    @CacheResult
    public String findUnderAnotherName(Callable<String> body, @CacheKey String id) throws Exception {
        return body.call();
    }

    @CacheResult
    public String findMany(@CacheKey int[] sizes, @CacheKey String colour, Callable<String> body) throws Exception {
        return body.call();
    }

    @CacheResult(skipGet = true)
    public String refresh(@CacheKey String id, Callable<String> body) throws Exception {
        return body.call();
    }

    @CacheResult(
            exceptionCacheName = "failures",
            cachedExceptions = IOException.class,
            nonCachedExceptions = FileNotFoundException.class)
    public String findOrFail(@CacheKey String id, Callable<String> body) throws Exception {
        return body.call();
    }

    @CacheResult(cacheKeyGenerator = IgnoringCase.class, cacheResolverFactory = ByRegion.class)
    public String findIn(String region, @CacheKey String id, Callable<String> body) throws Exception {
        return body.call();
    }

    @CacheResult(cacheName = "eternal")
    public String findEternal(String id) {
        return id;
    }

    @CacheResult(cacheName = "named")
    public String findNamed(String id) {
        return id;
    }

    @CachePut
    public void put(@CacheValue String value, String id) {}

    @CachePut
    public void putAfter(@CacheKey String id, @CacheValue String value, Callable<String> body) throws Exception {
        body.call();
    }

    @CachePut(afterInvocation = false)
    public void putBefore(@CacheKey String id, @CacheValue String value, Callable<String> body) throws Exception {
        body.call();
    }

    @CachePut(cacheFor = IOException.class, noCacheFor = FileNotFoundException.class)
    public void putDespite(@CacheKey String id, @CacheValue String value, Callable<String> body) throws Exception {
        body.call();
    }

    @CacheRemove
    public void remove(String id) {}

    @CacheRemove(noEvictFor = FileNotFoundException.class)
    public void removeDespite(@CacheKey String id, Callable<String> body) throws Exception {
        body.call();
    }

    @CacheRemove(afterInvocation = false)
    public void removeBefore(@CacheKey String id, Callable<String> body) throws Exception {
        body.call();
    }

    @CacheRemove
    public void removeAfter(@CacheKey String id, Callable<String> body) throws Exception {
        body.call();
    }

    @CacheRemoveAll
    public void removeAllAfter(Callable<String> body) throws Exception {
        body.call();
    }

    @CacheRemoveAll
    public void removeAll() {}

    record Folded(String id) implements GeneratedCacheKey {}

    /** No bean. */
    public static class IgnoringCase implements CacheKeyGenerator {
        @Override
        public GeneratedCacheKey generateCacheKey(CacheKeyInvocationContext<? extends Annotation> call) {
            return new Folded(call.getKeyParameters()[0].getValue().toString().toLowerCase(Locale.ROOT));
        }
    }

    /** A bean, which picks the cache by the first argument. */
    public static class ByRegion implements CacheResolverFactory, CacheResolver {
        private final CacheManager manager;

        @Inject
        ByRegion(CacheManager manager) {
            this.manager = manager;
        }

        @Override
        public CacheResolver getCacheResolver(CacheMethodDetails<? extends Annotation> method) {
            return this;
        }

        @Override
        public CacheResolver getExceptionCacheResolver(CacheMethodDetails<CacheResult> method) {
            throw new AssertionError("the method has no exception cache");
        }

        @Override
        public <K, V> Cache<K, V> resolveCache(CacheInvocationContext<? extends Annotation> call) {
            return manager.getCache(call.getCacheName() + "-" + call.getAllParameters()[0].getValue());
        }
    }
}
