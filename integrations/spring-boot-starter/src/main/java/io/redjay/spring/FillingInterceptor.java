package io.redjay.spring;

import java.lang.reflect.Method;
import java.util.Collection;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.aopalliance.intercept.MethodInvocation;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.interceptor.ExposeInvocationInterceptor;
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

    /** After an asynchronous miss the call goes on in another thread, where inner aspects must find it exposed again. */
    @Override
    public @Nullable Object invoke(MethodInvocation call) throws Throwable {
        CacheOperationInvoker body = () -> {
            try {
                return ExposeInvocationInterceptor.INSTANCE.invoke(call);
            } catch (Throwable thrown) {
                throw new CacheOperationInvoker.ThrowableWrapper(thrown);
            }
        };
        try {
            return execute(body, Objects.requireNonNull(call.getThis()), call.getMethod(), call.getArguments());
        } catch (CacheOperationInvoker.ThrowableWrapper e) {
            throw e.getOriginal();
        }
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
        Collection<? extends Cache> caches = super.getCaches(context, resolver);
        return onlyLoads(context) && Views.areRedjaysOwn(caches)
                ? caches
                : Views.of(caches, Views.Purpose.of(context.getOperation()), Invocation.current());
    }

    /** Spring then makes one {@code get} with a loader, which needs nothing of the call. An {@code @Async} future does. */
    private static boolean onlyLoads(CacheOperationInvocationContext<CacheOperation> context) {
        return context.getOperation() instanceof CacheableOperation cacheable
                && cacheable.isSync()
                && !CompletableFuture.class.isAssignableFrom(context.getMethod().getReturnType());
    }

    @Override
    protected CacheOperationContext getOperationContext(
            CacheOperation operation, Method method, @Nullable Object[] arguments, Object target, Class<?> type) {
        Invocation invocation = operation instanceof CachePutOperation ? Invocation.current() : null;
        if (invocation == null) {
            return super.getOperationContext(operation, method, arguments, target, type);
        }
        Put put = new Put(getCacheOperationMetadata(operation, method, type), arguments, target);
        invocation.addPut(put::mayApply);
        return put;
    }

    private final class Put extends CacheOperationContext {
        Put(CacheOperationMetadata metadata, @Nullable Object[] arguments, Object target) {
            super(metadata, arguments, target);
        }

        /** A condition that needs the result cannot be asked before the method has run. */
        boolean mayApply() {
            return getOperation().getCondition().contains("#result") || isConditionPassing(null);
        }
    }
}
