package io.redjay.spring;

import java.lang.reflect.Method;
import java.util.Collection;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.cache.Cache;
import org.springframework.cache.interceptor.CacheInterceptor;
import org.springframework.cache.interceptor.CacheOperation;
import org.springframework.cache.interceptor.CacheOperationInvocationContext;
import org.springframework.cache.interceptor.CacheOperationInvoker;
import org.springframework.cache.interceptor.CachePutOperation;
import org.springframework.cache.interceptor.CacheResolver;
import org.springframework.cache.interceptor.CacheableOperation;

/** Spring's interceptor, which here gives each operation of each call views of its own on Redjay's caches. */
final class FillingInterceptor extends CacheInterceptor {
    static CacheInterceptor inPlaceOf(CacheInterceptor original, BeanFactory beans) {
        CacheInterceptor filling = new FillingInterceptor();
        filling.configure(original::getErrorHandler, original::getKeyGenerator, original::getCacheResolver, null);
        filling.setCacheOperationSource(original.getCacheOperationSource());
        filling.setBeanFactory(beans);
        return filling;
    }

    @Override
    protected @Nullable Object execute(
            CacheOperationInvoker invoker, Object target, Method method, @Nullable Object[] arguments) {
        Invocation invocation = new Invocation(invoker, target, method, this);
        return invocation.run(() -> super.execute(invocation, target, method, arguments));
    }

    @Override
    protected Collection<? extends Cache> getCaches(
            CacheOperationInvocationContext<CacheOperation> context, CacheResolver resolver) {
        CacheOperation operation = context.getOperation();
        return Views.of(
                super.getCaches(context, resolver),
                operation instanceof CacheableOperation
                        ? Views.Purpose.FILL
                        : operation instanceof CachePutOperation ? Views.Purpose.PUT : Views.Purpose.OTHER_WRITE);
    }
}
