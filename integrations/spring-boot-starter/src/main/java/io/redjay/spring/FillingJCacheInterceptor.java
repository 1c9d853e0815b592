package io.redjay.spring;

import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;
import org.springframework.cache.interceptor.CacheOperationInvoker;
import org.springframework.cache.jcache.interceptor.JCacheInterceptor;

/** Spring's interceptor for the JCache annotations, with the scope that {@link FillingJCacheOperations} needs. */
final class FillingJCacheInterceptor extends JCacheInterceptor {
    FillingJCacheInterceptor(JCacheInterceptor original) {
        super(original::getErrorHandler);
        setCacheOperationSource(original.getCacheOperationSource());
    }

    @Override
    protected @Nullable Object execute(
            CacheOperationInvoker invoker, Object target, Method method, @Nullable Object[] arguments) {
        Invocation invocation = new Invocation(invoker, target, method, this);
        return invocation.run(() -> super.execute(invocation, target, method, arguments));
    }
}
