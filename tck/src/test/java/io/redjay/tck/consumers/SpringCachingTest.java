package io.redjay.tck.consumers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.redjay.tck.Threads;
import java.io.Serializable;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import javax.cache.CacheManager;
import javax.cache.configuration.MutableConfiguration;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.cache.annotation.CacheEvict;
import org.springframework.cache.annotation.CachePut;
import org.springframework.cache.annotation.Cacheable;
import org.springframework.cache.annotation.EnableCaching;
import org.springframework.cache.jcache.JCacheCacheManager;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;

class SpringCachingTest extends TwoManagers {
    private static final String PRODUCTS = "products";
    private static final Product TEA = new Product("tea", 3);

    record Product(String name, int price) implements Serializable {}

    @EnableCaching
    static class Application {}

    static class Catalog {
        private final List<String> queries;

        Catalog(List<String> queries) {
            this.queries = queries;
        }

        @Cacheable(PRODUCTS)
        public Product find(String name) {
            queries.add(name);
            return name.equals("unknown") ? null : new Product(name, name.length());
        }

        @Cacheable(PRODUCTS)
        public Product findPriced(String name, int price) {
            queries.add(name + price);
            return new Product(name, price);
        }

        @Cacheable(cacheNames = PRODUCTS, key = "#p0", sync = true)
        public Product findOnce(String name, Supplier<Product> query) {
            queries.add(name);
            return query.get();
        }

        @CachePut(cacheNames = PRODUCTS, key = "#p0.name()")
        public Product save(Product product) {
            return product;
        }

        @CacheEvict(PRODUCTS)
        public void evict(String name) {}

        @CacheEvict(cacheNames = PRODUCTS, allEntries = true)
        public void clear() {}
    }

    private final List<String> queries = new CopyOnWriteArrayList<>();

    @AutoClose
    private final AnnotationConfigApplicationContext oneContext = new AnnotationConfigApplicationContext();

    @AutoClose
    private final AnnotationConfigApplicationContext otherContext = new AnnotationConfigApplicationContext();

    private Catalog one;
    private Catalog other;

    @BeforeEach
    void startApplications() {
        one = start(oneContext, here);
        other = start(otherContext, there);
    }

    @Test
    void oneApplicationsResultServesTheOther() {
        assertThat(List.of(one.find("tea"), one.find("tea"), other.find("tea"))).containsOnly(TEA);
        assertThat(queries).containsExactly("tea");
    }

    @Test
    void severalArgumentsMakeOneKey() {
        one.findPriced("tea", 3);

        assertThat(other.findPriced("tea", 3)).isEqualTo(TEA);
        assertThat(other.findPriced("tea", 4).price()).isEqualTo(4);
        assertThat(queries).containsExactly("tea3", "tea4");
    }

    @Test
    void nullIsCached() {
        for (Catalog catalog : List.of(one, one, other, other)) {
            assertThat(catalog.find("unknown")).isNull();
            assertThat(catalog.findOnce("nothing", () -> null)).isNull();
        }
        assertThat(queries).containsExactly("unknown", "nothing");
    }

    @Test
    void aSynchronizedMethodRunsOnceForBothApplications() {
        CompletableFuture<Product> slowQuery = new CompletableFuture<>();
        Threads<Product> callers =
                new Threads<>(16, thread -> (thread % 2 == 0 ? one : other).findOnce("tea", slowQuery::join));
        await().until(() -> !queries.isEmpty() && callers.allWaitInRedjay());

        slowQuery.complete(TEA);

        assertThat(callers.results()).containsOnly(TEA);
        assertThat(queries).containsExactly("tea");
    }

    @Test
    void aSynchronizedMethodThatFailsThrowsItsOwnExceptionAndCachesNothing() {
        RuntimeException failure = new IllegalStateException("the database is down");

        assertThatThrownBy(() -> one.findOnce("tea", () -> {
                    throw failure;
                }))
                .isSameAs(failure);

        assertThat(other.findOnce("tea", () -> TEA)).isEqualTo(TEA);
    }

    @Test
    void aPutReplacesWhatTheOtherHasCached() {
        other.find("tea");

        Product dearer = one.save(new Product("tea", 9));
        there.fence();

        assertThat(other.find("tea")).isEqualTo(dearer);
    }

    @Test
    void evictDropsOneEntryAndClearDropsAll() {
        assertThat(queriesAfter(() -> {})).containsExactly("tea", "milk");
        assertThat(queriesAfter(() -> one.evict("tea"))).containsExactly("tea");
        assertThat(queriesAfter(one::clear)).containsExactly("tea", "milk");
    }

    private List<String> queriesAfter(Runnable change) {
        queries.clear();
        change.run();
        there.fence();
        other.find("tea");
        other.find("milk");
        return queries;
    }

    private Catalog start(AnnotationConfigApplicationContext context, CacheManager manager) {
        manager.createCache(PRODUCTS, new MutableConfiguration<>());
        context.register(Application.class);
        context.registerBean(JCacheCacheManager.class, () -> new JCacheCacheManager(manager));
        context.registerBean(Catalog.class, () -> new Catalog(queries));
        context.refresh();
        return context.getBean(Catalog.class);
    }
}
