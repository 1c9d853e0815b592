package io.redjay.annotations.internal;

import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.cache.annotation.CacheKey;
import javax.cache.annotation.CacheMethodDetails;
import javax.cache.annotation.CachePut;
import javax.cache.annotation.CacheValue;

/** What is known of an annotated method before any call. */
final class MethodDetails<A extends Annotation> implements CacheMethodDetails<A> {
    static final int NO_VALUE = -1;

    record Declared(Class<?> type, Set<Annotation> annotations) {}

    final List<Declared> parameters;
    final int[] keyPositions;
    final int valuePosition;

    private final Method method;
    private final Set<Annotation> annotations;
    private final A annotation;
    private final String cacheName;

    MethodDetails(Method method, A annotation, String cacheName) {
        this.method = method;
        this.annotations = Set.of(method.getAnnotations());
        this.annotation = annotation;
        this.cacheName = cacheName;
        this.parameters = Stream.of(method.getParameters())
                .map(parameter -> new Declared(parameter.getType(), Set.of(parameter.getAnnotations())))
                .toList();
        int[] values = positions(method, parameter -> parameter.isAnnotationPresent(CacheValue.class));
        if (values.length != (annotation instanceof CachePut ? 1 : 0)) {
            throw misuse(method, "needs one @CacheValue parameter if it has @CachePut, and otherwise none.");
        }
        int[] marked = positions(method, parameter -> parameter.isAnnotationPresent(CacheKey.class));
        this.valuePosition = values.length == 0 ? NO_VALUE : values[0];
        this.keyPositions = marked.length > 0
                ? marked
                : positions(method, parameter -> !parameter.isAnnotationPresent(CacheValue.class));
    }

    static IllegalArgumentException misuse(Method method, String complaint) {
        return new IllegalArgumentException(
                method.getDeclaringClass().getName() + "." + method.getName() + " " + complaint);
    }

    private static int[] positions(Method method, Predicate<Parameter> wanted) {
        Parameter[] all = method.getParameters();
        return IntStream.range(0, all.length).filter(i -> wanted.test(all[i])).toArray();
    }

    @Override
    public Method getMethod() {
        return method;
    }

    @Override
    public Set<Annotation> getAnnotations() {
        return annotations;
    }

    @Override
    public A getCacheAnnotation() {
        return annotation;
    }

    @Override
    public String getCacheName() {
        return cacheName;
    }
}
