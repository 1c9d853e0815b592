package io.redjay.cdi;

import io.redjay.annotations.internal.CachedMethod;
import jakarta.annotation.Priority;
import jakarta.enterprise.inject.spi.BeanManager;
import jakarta.inject.Inject;
import jakarta.interceptor.AroundInvoke;
import jakarta.interceptor.Interceptor;
import jakarta.interceptor.InvocationContext;
import java.io.Serializable;
import java.lang.reflect.Method;
import java.lang.reflect.UndeclaredThrowableException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Runs inside the interceptors of a lower priority, so that a hit still passes through their checks. */
@Cached
@Interceptor
@Priority(CachingInterceptor.PRIORITY)
class CachingInterceptor implements Serializable {
    /** The end of the range that the platform's own interceptors use. */
    static final int PRIORITY = Interceptor.Priority.PLATFORM_AFTER + 1000;

    private static final long serialVersionUID = 1L;

    private final BeanManager beans;
    private transient volatile @Nullable Function<Method, CachedMethod> methods;

    @Inject
    CachingInterceptor(BeanManager beans) {
        this.beans = beans;
    }

    @AroundInvoke
    @Nullable
    Object intercept(InvocationContext call) throws Exception {
        Function<Method, CachedMethod> known = methods;
        if (known == null) {
            known = beans.getExtension(RedjayExtension.class)
                    .methodsOf(call.getTarget().getClass());
            methods = known;
        }
        try {
            return known.apply(call.getMethod()).invoke(call.getTarget(), call.getParameters(), call::proceed);
        } catch (Exception | Error e) {
            throw e;
        } catch (Throwable neither) {
            throw new UndeclaredThrowableException(neither);
        }
    }
}
