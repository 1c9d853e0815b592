package io.redjay.annotations.internal;

import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.util.Set;
import java.util.stream.IntStream;
import javax.cache.annotation.CacheInvocationParameter;
import javax.cache.annotation.CacheKeyInvocationContext;
import org.jspecify.annotations.Nullable;

/** One call of an annotated method, as key generators and resolvers see it. */
final class Call<A extends Annotation> implements CacheKeyInvocationContext<A> {
    private final MethodDetails<A> details;
    private final Object target;
    private final @Nullable Object[] arguments;

    Call(MethodDetails<A> details, Object target, @Nullable Object[] arguments) {
        this.details = details;
        this.target = target;
        this.arguments = arguments;
    }

    @Nullable
    Object[] keyArguments() {
        @Nullable Object[] keys = new Object[details.keyPositions.length];
        for (int i = 0; i < keys.length; i++) {
            keys[i] = arguments[details.keyPositions[i]];
        }
        return keys;
    }

    @Nullable
    Object valueArgument() {
        return arguments[details.valuePosition];
    }

    @Override
    public CacheInvocationParameter[] getKeyParameters() {
        return parameters(IntStream.of(details.keyPositions));
    }

    @Override
    public CacheInvocationParameter[] getAllParameters() {
        return parameters(IntStream.range(0, details.parameters.size()));
    }

    @Override
    public @Nullable CacheInvocationParameter getValueParameter() {
        return details.valuePosition == MethodDetails.NO_VALUE ? null : parameter(details.valuePosition);
    }

    @Override
    public Object getTarget() {
        return target;
    }

    @Override
    public Method getMethod() {
        return details.getMethod();
    }

    @Override
    public Set<Annotation> getAnnotations() {
        return details.getAnnotations();
    }

    @Override
    public A getCacheAnnotation() {
        return details.getCacheAnnotation();
    }

    @Override
    public String getCacheName() {
        return details.getCacheName();
    }

    @Override
    public <T> T unwrap(Class<T> type) {
        if (!type.isInstance(this)) {
            throw new IllegalArgumentException("The context of a call is no " + type.getName());
        }
        return type.cast(this);
    }

    private CacheInvocationParameter[] parameters(IntStream positions) {
        return positions.mapToObj(this::parameter).toArray(CacheInvocationParameter[]::new);
    }

    private CacheInvocationParameter parameter(int position) {
        MethodDetails.Declared declared = details.parameters.get(position);
        return new Argument(declared.type(), arguments[position], declared.annotations(), position);
    }

    private record Argument(
            Class<?> getRawType, @Nullable Object getValue, Set<Annotation> getAnnotations, int getParameterPosition)
            implements CacheInvocationParameter {}
}
