package io.redjay.spring;

import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.cache.CacheManager;
import org.springframework.cache.interceptor.CacheAspectSupport;
import org.springframework.cache.interceptor.CacheInterceptor;
import org.springframework.cache.interceptor.CacheResolver;
import org.springframework.cache.interceptor.SimpleCacheResolver;
import org.springframework.cache.jcache.interceptor.DefaultJCacheOperationSource;
import org.springframework.cache.jcache.interceptor.JCacheInterceptor;
import org.springframework.core.PriorityOrdered;
import org.springframework.util.function.SingletonSupplier;

/**
 * Lets Redjay tell a method's result from an explicit write, for both of which Spring calls {@code put}. It puts
 * subclasses in place of the interceptors of {@code @EnableCaching}; caches of other providers pass through them as
 * they are. Without Spring Boot, return one from a static {@code @Bean} method.
 */
public final class FillMarker implements BeanPostProcessor, PriorityOrdered {
    private final BeanFactory beans;

    /** Takes the factory whose beans it processes. */
    public FillMarker(BeanFactory beans) {
        this.beans = beans;
    }

    /** Before the post-processor that makes proxies, which creates the interceptors as soon as it can. */
    @Override
    public int getOrder() {
        return LOWEST_PRECEDENCE;
    }

    @Override
    public Object postProcessBeforeInitialization(Object bean, String name) {
        if (bean.getClass() == CacheInterceptor.class) {
            return FillingInterceptor.inPlaceOf((CacheInterceptor) bean, beans);
        } else if (bean.getClass() == JCacheInterceptor.class) {
            return new FillingJCacheInterceptor((JCacheInterceptor) bean);
        } else if (bean.getClass() == DefaultJCacheOperationSource.class) {
            return new FillingJCacheOperations((DefaultJCacheOperationSource) bean, beans);
        } else if (bean instanceof CacheAspectSupport aspect) {
            resolveViewsFor(aspect);
        }
        return bean;
    }

    /** For AspectJ's aspect, or the application's own interceptor, neither of which can be replaced. */
    private void resolveViewsFor(CacheAspectSupport aspect) {
        SingletonSupplier<CacheResolver> own = new SingletonSupplier<>(
                aspect.getCacheResolver(), () -> new SimpleCacheResolver(beans.getBean(CacheManager.class)));
        aspect.setCacheResolver(context ->
                Views.of(own.obtain().resolveCaches(context), Views.Purpose.of(context.getOperation()), null));
    }
}
