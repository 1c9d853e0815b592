package io.redjay.spring;

import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.cache.Cache.ValueWrapper;
import org.springframework.cache.interceptor.CacheOperationInvoker;
import org.springframework.util.ClassUtils;

/** A kind of return value that stands for a result still to come. */
interface LateResult {
    boolean REACTOR_PRESENT = ClassUtils.isPresent("reactor.core.publisher.Mono", LateResult.class.getClassLoader());

    /** Null for a type that is the result itself. */
    static @Nullable LateResult of(Class<?> type) {
        if (CompletableFuture.class.isAssignableFrom(type)) {
            return new Futures();
        }
        return REACTOR_PRESENT ? Publishers.of(type) : null;
    }

    /** Returns one of this kind that gives what the lookup finds, or else what the method gives. */
    Object unlessCached(Supplier<CompletableFuture<@Nullable ValueWrapper>> lookup, CacheOperationInvoker method);

    /** Returns the same, but ending after the call's writes, and releasing its misses however it ends. */
    Object watch(Object result, Invocation invocation);
}
