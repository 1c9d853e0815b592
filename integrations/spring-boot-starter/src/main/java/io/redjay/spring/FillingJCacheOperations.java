package io.redjay.spring;

import java.lang.annotation.Annotation;
import java.util.List;
import javax.cache.annotation.CacheMethodDetails;
import javax.cache.annotation.CachePut;
import javax.cache.annotation.CacheRemove;
import javax.cache.annotation.CacheRemoveAll;
import javax.cache.annotation.CacheResolverFactory;
import javax.cache.annotation.CacheResult;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.cache.interceptor.CacheResolver;
import org.springframework.cache.jcache.interceptor.DefaultJCacheOperationSource;
import org.springframework.cache.support.NoOpCache;

/** Spring's reading of the JCache annotations, whose resolvers here give each call views of its own. */
final class FillingJCacheOperations extends DefaultJCacheOperationSource {
    FillingJCacheOperations(DefaultJCacheOperationSource original, BeanFactory beans) {
        super(
                original::getCacheManager,
                original::getCacheResolver,
                original::getExceptionCacheResolver,
                original::getKeyGenerator);
        setBeanFactory(beans);
    }

    @Override
    protected CacheResolver getCacheResolver(@Nullable CacheResolverFactory factory, CacheMethodDetails<?> details) {
        return viewing(super.getCacheResolver(factory, details), details);
    }

    @Override
    protected CacheResolver getExceptionCacheResolver(
            @Nullable CacheResolverFactory factory, CacheMethodDetails<CacheResult> details) {
        return viewing(super.getExceptionCacheResolver(factory, details), details);
    }

    /** With {@code skipGet} there was no miss: such a method makes or changes the thing, so its result is a write. */
    private static CacheResolver viewing(CacheResolver resolver, CacheMethodDetails<?> details) {
        Views.Purpose purpose = details.getCacheAnnotation() instanceof CacheResult result && !result.skipGet()
                ? Views.Purpose.FILL
                : Views.Purpose.BLOCKING_WRITE;
        boolean onlyAfterSuccess = listsNoExceptions(details.getCacheAnnotation());
        return context -> {
            Invocation invocation = Invocation.current();
            return onlyAfterSuccess && invocation != null && invocation.methodFailed()
                    ? List.of(new NoOpCache(details.getCacheName()))
                    : Views.of(resolver.resolveCaches(context), purpose, invocation);
        };
    }

    /** JSR-107 then lets no exception cause the write. Spring lets all, and would cache a value that was never saved. */
    private static boolean listsNoExceptions(Annotation annotation) {
        if (annotation instanceof CachePut put) {
            return put.cacheFor().length + put.noCacheFor().length == 0;
        } else if (annotation instanceof CacheRemove remove) {
            return remove.evictFor().length + remove.noEvictFor().length == 0;
        }
        return annotation instanceof CacheRemoveAll all && all.evictFor().length + all.noEvictFor().length == 0;
    }
}
