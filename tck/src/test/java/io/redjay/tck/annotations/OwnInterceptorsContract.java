package io.redjay.tck.annotations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.redjay.annotations.MethodKey;
import io.redjay.tck.Threads;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import javax.cache.Cache;
import javax.cache.annotation.CacheDefaults;
import javax.cache.annotation.CachePut;
import javax.cache.annotation.CacheRemove;
import javax.cache.annotation.CacheResult;
import javax.cache.configuration.MutableConfiguration;
import javax.cache.integration.CacheWriter;
import org.junit.jupiter.api.Test;

/** What holds beyond that where the interceptors are Redjay's own: in CDI and Guice. */
abstract class OwnInterceptorsContract extends AnnotationsContract {
    public static class Private {
        @CacheResult
        @SuppressWarnings("UnusedMethod")
        private String find() {
            return "";
        }
    }

    public static class WithoutValue {
        @CachePut
        public void put(String id) {}
    }

    public static class Twice {
        @CacheResult
        @CacheRemove
        public String find() {
            return "";
        }
    }

    public static class Later {
        @CacheResult
        public CompletableFuture<String> find() {
            return new CompletableFuture<>();
        }
    }

    @CacheResult
    public static class OnTheClass {}

    public abstract static class Counter {
        private int calls;

        @CacheResult
        public int inherited() {
            return next();
        }

        int next() {
            return ++calls;
        }
    }

    public static class Heir extends Counter {}

    @CacheDefaults(cacheName = "counts")
    public static class Generic extends Counter implements Function<String, Integer> {
        @Override
        @CacheResult
        public Integer apply(String id) {
            return next();
        }
    }

    @Test
    void aColdKeyRunsTheMethodOnceForBothApplications() {
        assertThat(race("tea", () -> "green")).containsOnly("green");
    }

    @Test
    void soDoesOneWhoseExceptionIsCached() {
        assertThat(race("oil", () -> {
                    throw new IOException("sold out");
                }))
                .containsOnly("sold out");
    }

    @Test
    void nullIsNotCached() throws Exception {
        here.find("tea", () -> null);
        assertThat(here.find("tea", () -> "green")).isEqualTo("green");
    }

    @Test
    void aNullResultDeletesNoRecordAndARemovalDoes() throws Exception {
        List<Object> deleted = new ArrayList<>();
        CacheWriter<Object, Object> writer = new CacheWriter<>() {
            @Override
            public void write(Cache.Entry<?, ?> entry) {}

            @Override
            public void writeAll(Collection<Cache.Entry<?, ?>> entries) {}

            @Override
            public void delete(Object key) {
                deleted.add(key);
            }

            @Override
            public void deleteAll(Collection<?> keys) {
                deleted.addAll(keys);
            }
        };
        try (Application application = start(settings(cluster.uri()), Stock.BEANS)) {
            application
                    .manager()
                    .createCache(
                            "stock",
                            new MutableConfiguration<>().setWriteThrough(true).setCacheWriterFactory(() -> writer));
            Stock stock = application.bean(Stock.class);
            stock.put("green", "tea");

            stock.refresh("tea", () -> null);

            assertThat(stock.find("tea", () -> "read again")).isEqualTo("read again");
            assertThat(deleted).isEmpty();

            stock.remove("tea");

            assertThat(deleted).hasSize(1);
        }
    }

    @Test
    void inheritedAndGenericMethodsAreCachedUnderTheClassesDefaults() {
        try (Application application = start(settings(cluster.uri()), List.of(Generic.class))) {
            Generic generic = application.bean(Generic.class);
            Function<String, Integer> bridged = generic;
            assertThat(List.of(generic.inherited(), generic.inherited(), bridged.apply("a"), generic.apply("a")))
                    .containsExactly(1, 1, 2, 2);
            assertThat(application.manager().getCache("counts").get(MethodKey.of("a")))
                    .isEqualTo(2);
            application.manager().destroyCache("counts");
            assertThat(generic.inherited()).isEqualTo(3);
        }
    }

    @Test
    void aClassThatOnlyInheritsAnAnnotationUsesTheGeneratedName() {
        try (Application application = start(settings(cluster.uri()), List.of(Heir.class))) {
            application.bean(Heir.class).inherited();
            assertThat(application
                            .manager()
                            .getCache(Counter.class.getName() + ".inherited()")
                            .get(MethodKey.of()))
                    .isEqualTo(1);
        }
    }

    @Test
    void aMistakeStopsTheStart() {
        assertRefused(Private.class, "must not be private");
        assertRefused(WithoutValue.class, "needs one @CacheValue");
        assertRefused(Twice.class, "exactly one cache annotation");
        assertRefused(Later.class, "returns a future");
        assertRefused(OnTheClass.class, "works only on methods");
    }

    private void assertRefused(Class<?> bean, String message) {
        assertThatThrownBy(() -> start(settings(cluster.uri()), List.of(bean)).close())
                .hasStackTraceContaining(message);
    }

    private List<String> race(String id, Callable<String> body) {
        AtomicInteger runs = new AtomicInteger();
        CompletableFuture<Void> gate = new CompletableFuture<>();
        Threads<String> callers = new Threads<>(8, thread -> {
            try {
                return (thread % 2 == 0 ? here : there).findOrFail(id, () -> {
                    runs.incrementAndGet();
                    gate.join();
                    return body.call();
                });
            } catch (Exception e) {
                return e.getMessage();
            }
        });
        await().until(() -> runs.get() > 0 && callers.allWaitInRedjay());
        gate.complete(null);
        List<String> results = callers.results();
        assertThat(runs).hasValue(1);
        return results;
    }
}
