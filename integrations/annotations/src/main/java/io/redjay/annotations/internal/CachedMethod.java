package io.redjay.annotations.internal;

import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import javax.cache.annotation.CachePut;
import javax.cache.annotation.CacheRemove;
import javax.cache.annotation.CacheRemoveAll;
import javax.cache.annotation.CacheResult;
import org.jspecify.annotations.Nullable;

/** A method that has a JCache annotation. A container's interceptor hands each call to {@link #invoke}. */
public interface CachedMethod {
    /** The annotations that make a method one of these. */
    List<Class<? extends Annotation>> ANNOTATIONS =
            List.of(CacheResult.class, CachePut.class, CacheRemove.class, CacheRemoveAll.class);

    /** The method itself, behind any further interceptors. */
    @FunctionalInterface
    interface Body {
        /** Runs the method, and throws what it throws. */
        @Nullable
        Object proceed() throws Throwable;
    }

    /** Makes one call, with the cache operation around it. */
    @Nullable
    Object invoke(Object target, @Nullable Object[] arguments, Body body) throws Throwable;

    /**
     * Returns the annotated methods that a class declares or inherits, overridden ones too.
     *
     * @throws IllegalArgumentException if an annotation stands where no interceptor would see it
     */
    static List<Method> in(Class<?> type) {
        List<Method> methods = new ArrayList<>();
        for (Class<?> owner = type; owner != null && owner != Object.class; owner = owner.getSuperclass()) {
            if (ANNOTATIONS.stream().anyMatch(owner::isAnnotationPresent)) {
                throw new IllegalArgumentException(owner.getName() + " has a cache annotation that works only on"
                        + " methods. Move it there, and keep what they share in @CacheDefaults.");
            }
            methods.addAll(List.of(owner.getDeclaredMethods()));
        }
        Stream.of(type.getMethods()).filter(Method::isDefault).forEach(methods::add);
        methods.removeIf(method -> method.isSynthetic() || ANNOTATIONS.stream().noneMatch(method::isAnnotationPresent));
        for (Method method : methods) {
            if ((method.getModifiers() & (Modifier.PRIVATE | Modifier.STATIC | Modifier.FINAL)) != 0) {
                throw MethodDetails.misuse(method, "cannot be intercepted. It must not be private, static or final.");
            }
        }
        return methods;
    }

    /**
     * Reads the annotations of a method that {@link #in} has found in a class.
     *
     * @throws IllegalArgumentException if they make no sense together
     */
    static CachedMethod of(Method method, Class<?> type, Container container) {
        List<Annotation> found = ANNOTATIONS.stream()
                .<Annotation>map(method::getAnnotation)
                .filter(Objects::nonNull)
                .toList();
        if (found.size() != 1) {
            throw MethodDetails.misuse(
                    method, "must have exactly one cache annotation. Split it into one method for each.");
        }
        Site site = new Site(method, type, container);
        return switch (found.get(0)) {
            case CacheResult result -> new ResultMethod(site, result);
            case CachePut put -> WritingMethod.of(site, put);
            case CacheRemove remove -> WritingMethod.of(site, remove);
            default -> WritingMethod.of(site, (CacheRemoveAll) found.get(0));
        };
    }
}
