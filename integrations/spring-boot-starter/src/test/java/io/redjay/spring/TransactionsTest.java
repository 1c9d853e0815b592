package io.redjay.spring;

import static io.redjay.spring.Catalog.never;
import static org.assertj.core.api.Assertions.assertThat;

import io.redjay.RedjayCacheManager;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.cache.Cache;
import javax.cache.configuration.MutableConfiguration;
import javax.cache.integration.CacheLoader;
import javax.cache.integration.CacheWriter;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.cache.autoconfigure.JCacheManagerCustomizer;
import org.springframework.cache.CacheManager;
import org.springframework.cache.transaction.TransactionAwareCacheManagerProxy;
import org.springframework.context.annotation.Bean;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.transaction.support.TransactionTemplate;

class TransactionsTest extends WithRedis {
    static class WritesAtCommit {
        @Bean
        CacheManager cacheManager(RedjayCacheManager manager) {
            return new TransactionAwareCacheManagerProxy(new RedjaySpringCacheManager(manager));
        }
    }

    private final DataSourceTransactionManager transactions =
            new DataSourceTransactionManager(new DriverManagerDataSource("jdbc:h2:mem:"));
    private final TransactionTemplate transaction = new TransactionTemplate(transactions);

    @AfterEach
    void theThreadKeepsNothing() {
        assertThat(TransactionSynchronizationManager.getResourceMap()).isEmpty();
    }

    @Test
    void whatOthersCacheBeforeTheCommitIsEvictedAgain() {
        with(application, catalog -> {
            for (Runnable eviction : new Runnable[] {() -> catalog.evict("tea"), catalog::clear}) {
                transaction.executeWithoutResult(status -> {
                    eviction.run();
                    elsewhere(() -> catalog.find("tea", () -> "before the commit"));
                    assertThat(keys()).hasSize(1);
                });
                assertThat(keys()).isEmpty();
            }
        });
    }

    @Test
    void aRollbackTakesBackWhatTheTransactionStored() {
        with(application, catalog -> {
            transaction.executeWithoutResult(status -> catalog.put("kept", "committed"));
            transaction.executeWithoutResult(status -> {
                catalog.put("put", "undone");
                catalog.find("filled", () -> "undone");
                catalog.findOnce("loaded", () -> "undone");
                assertThat(catalog.find("put", never())).isEqualTo("undone");
                status.setRollbackOnly();
            });
            assertThat(keys()).containsExactly("redjay:items:kept");
        });
    }

    @Test
    void innerTransactionsAnswerForTheirOwnEntries() {
        with(application, catalog -> {
            transaction.executeWithoutResult(outer -> {
                catalog.put("before", "undone");
                inner(TransactionDefinition.PROPAGATION_REQUIRES_NEW)
                        .executeWithoutResult(status -> catalog.put("kept", "committed"));
                catalog.put("after", "undone");
                outer.setRollbackOnly();
            });
            transaction.executeWithoutResult(
                    outer -> inner(TransactionDefinition.PROPAGATION_NESTED).executeWithoutResult(status -> {
                        catalog.put("nested", "undone");
                        status.setRollbackOnly();
                    }));
            assertThat(keys()).containsExactly("redjay:items:kept");
        });
    }

    @Test
    void aFillThatSpringPutsOffUntilTheCommitIsStillAFill() {
        with(application.withUserConfiguration(WritesAtCommit.class), catalog -> {
            transaction.executeWithoutResult(status -> {
                catalog.find("kept", () -> "green");
                catalog.find("evicted", () -> "stale");
                elsewhere(() -> catalog.evict("evicted"));
            });
            transaction.executeWithoutResult(status -> {
                catalog.find("rolled back", () -> "undone");
                status.setRollbackOnly();
            });
            assertThat(catalog.find("kept", never())).isEqualTo("green");
            await().untilAsserted(() -> assertThat(keys()).containsExactly("redjay:items:kept"));
        });
    }

    @Test
    void theEndOfATransactionTellsNoWriter() {
        List<Object> deleted = new CopyOnWriteArrayList<>();
        JCacheManagerCustomizer writingThrough = manager -> manager.createCache(
                "items",
                new MutableConfiguration<>().setWriteThrough(true).setCacheWriterFactory(() -> writerNoting(deleted)));
        with(application.withBean(JCacheManagerCustomizer.class, () -> writingThrough), catalog -> {
            transaction.executeWithoutResult(status -> {
                catalog.find("read", () -> "undone");
                catalog.put("put", "undone");
                catalog.evict("evicted");
                status.setRollbackOnly();
            });
            assertThat(List.of("read", "put"))
                    .allMatch(id -> catalog.find(id, () -> "real").equals("real"));
            transaction.executeWithoutResult(status -> {
                catalog.clear();
                deleted.removeAll(List.of("read", "put"));
                elsewhere(() -> catalog.put("later", "real"));
            });
            assertThat(deleted).containsExactly("evicted");
        });
    }

    @Test
    void norDoesAPutOfNullThatTheCacheHasNoRoomFor() {
        List<Object> deleted = new CopyOnWriteArrayList<>();
        JCacheManagerCustomizer typed = manager -> manager.createCache(
                "items",
                new MutableConfiguration<String, String>()
                        .setTypes(String.class, String.class)
                        .setWriteThrough(true)
                        .setCacheWriterFactory(() -> writerNoting(deleted)));
        with(application.withBean(JCacheManagerCustomizer.class, () -> typed), catalog -> {
            catalog.put("tea", "green");
            catalog.put("tea", null);

            assertThat(keys()).isEmpty();
            assertThat(deleted).isEmpty();
        });
    }

    @Test
    void anOldValueThatTookThePlaceOfAPutGoesAtTheCommit() {
        with(application, catalog -> {
            transaction.executeWithoutResult(status -> {
                catalog.put("tea", "new");
                elsewhere(() -> {
                    catalog.clear();
                    catalog.find("tea", () -> "old");
                });
            });
            assertThat(catalog.find("tea", () -> "new")).isEqualTo("new");
        });
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aCommitDropsOnlyThePutsThatWereReplacedAndCallsNoLoader(boolean readThrough) {
        List<Object> loaded = new CopyOnWriteArrayList<>();
        JCacheManagerCustomizer loading = manager -> manager.createCache(
                "items",
                new MutableConfiguration<>()
                        .setReadThrough(readThrough)
                        .setCacheLoaderFactory(() -> loaderNoting(loaded)));
        with(application.withBean(JCacheManagerCustomizer.class, () -> loading), catalog -> {
            transaction.executeWithoutResult(status -> {
                List.of("kept", "replaced", "evicted").forEach(id -> catalog.put(id, "new"));
                elsewhere(() -> {
                    catalog.put("replaced", "old");
                    catalog.evict("evicted");
                });
            });
            assertThat(keys()).containsExactly("redjay:items:kept");
            assertThat(loaded).isEmpty();
        });
    }

    @Test
    void aListenerMayEvictAndThenBeginATransactionOfItsOwn() {
        with(application, catalog -> {
            transaction.executeWithoutResult(status -> {
                catalog.evict("tea");
                TransactionSynchronizationManager.registerSynchronization(new TransactionSynchronization() {
                    @Override
                    public void afterCommit() {
                        catalog.evict("tea");
                        inner(TransactionDefinition.PROPAGATION_REQUIRES_NEW)
                                .executeWithoutResult(own -> catalog.put("kept", "committed"));
                    }
                });
            });
            assertThat(keys()).containsExactly("redjay:items:kept");
        });
    }

    private static CacheLoader<Object, Object> loaderNoting(List<Object> loaded) {
        return new CacheLoader<>() {
            @Override
            public Object load(Object key) {
                loaded.add(key);
                return "loaded";
            }

            @Override
            public Map<Object, Object> loadAll(Iterable<?> keys) {
                keys.forEach(loaded::add);
                return Map.of();
            }
        };
    }

    private static CacheWriter<Object, Object> writerNoting(List<Object> deleted) {
        return new CacheWriter<>() {
            @Override
            public void write(Cache.Entry<?, ?> entry) {}

            @Override
            public void writeAll(Collection<Cache.Entry<?, ?>> entries) {
                entries.clear();
            }

            @Override
            public void delete(Object key) {
                deleted.add(key);
            }

            @Override
            public void deleteAll(Collection<?> keys) {
                deleted.addAll(keys);
                keys.clear();
            }
        };
    }

    private TransactionTemplate inner(int propagation) {
        TransactionTemplate inner = new TransactionTemplate(transactions);
        inner.setPropagationBehavior(propagation);
        return inner;
    }

    private static void elsewhere(Runnable call) {
        CompletableFuture.runAsync(call).join();
    }
}
