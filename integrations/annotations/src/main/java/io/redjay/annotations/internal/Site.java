package io.redjay.annotations.internal;

import static java.util.stream.Collectors.joining;

import io.redjay.annotations.MethodKey;
import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.cache.Cache;
import javax.cache.annotation.CacheDefaults;
import javax.cache.annotation.CacheKeyGenerator;
import javax.cache.annotation.CacheResolver;
import javax.cache.annotation.CacheResolverFactory;
import org.jspecify.annotations.Nullable;

/** Where an annotation stands: settles what it leaves open, from {@link CacheDefaults} and then JSR-107's defaults. */
record Site(Method method, Class<?> type, Container container) {
    <A extends Annotation> MethodDetails<A> details(A annotation, String cacheName) {
        String name = choose(cacheName, CacheDefaults::cacheName, "");
        return new MethodDetails<>(method, annotation, name.isEmpty() ? generatedName() : name);
    }

    Function<Call<?>, Object> keys(Class<? extends CacheKeyGenerator> named) {
        Class<? extends CacheKeyGenerator> chosen =
                choose(named, CacheDefaults::cacheKeyGenerator, CacheKeyGenerator.class);
        if (chosen == CacheKeyGenerator.class) {
            return call -> MethodKey.of(call.keyArguments());
        }
        Once<CacheKeyGenerator> generator = new Once<>(() -> container.instanceOf(chosen));
        return call -> answer(generator.get().generateCacheKey(call), chosen);
    }

    Function<Call<?>, Cache<Object, Object>> caches(
            MethodDetails<?> details, Class<? extends CacheResolverFactory> named) {
        return caches(details.getCacheName(), named, factory -> factory.getCacheResolver(details));
    }

    Function<Call<?>, Cache<Object, Object>> caches(
            String cacheName,
            Class<? extends CacheResolverFactory> named,
            Function<CacheResolverFactory, CacheResolver> ask) {
        Class<? extends CacheResolverFactory> chosen =
                choose(named, CacheDefaults::cacheResolverFactory, CacheResolverFactory.class);
        if (chosen == CacheResolverFactory.class) {
            return new ByName(cacheName, container);
        }
        Once<CacheResolver> resolver = new Once<>(() -> answer(ask.apply(container.instanceOf(chosen)), chosen));
        return call -> answer(resolver.get().resolveCache(call), chosen);
    }

    private <T> T answer(@Nullable T answer, Class<?> giver) {
        if (answer == null) {
            throw new IllegalStateException(giver.getName() + " gave null for " + method);
        }
        return answer;
    }

    private <T> T choose(T own, Function<CacheDefaults, T> attribute, T unset) {
        CacheDefaults defaults = method.getDeclaringClass().getAnnotation(CacheDefaults.class);
        for (Class<?> owner = type; defaults == null && owner != null; owner = owner.getSuperclass()) {
            defaults = owner.getAnnotation(CacheDefaults.class);
        }
        return !own.equals(unset) || defaults == null ? own : attribute.apply(defaults);
    }

    private String generatedName() {
        return method.getDeclaringClass().getName() + "." + method.getName()
                + Stream.of(method.getParameterTypes()).map(Class::getName).collect(joining(",", "(", ")"));
    }

    private static final class ByName implements Function<Call<?>, Cache<Object, Object>> {
        private final String name;
        private final Container container;
        private volatile @Nullable Cache<Object, Object> cache;

        ByName(String name, Container container) {
            this.name = name;
            this.container = container;
        }

        @Override
        public Cache<Object, Object> apply(Call<?> call) {
            Cache<Object, Object> known = cache;
            if (known == null || known.isClosed()) {
                known = Caches.named(container.cacheManager(), name);
                cache = known;
            }
            return known;
        }
    }
}
