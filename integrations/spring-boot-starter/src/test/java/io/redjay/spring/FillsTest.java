package io.redjay.spring;

import static io.redjay.spring.Catalog.never;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.redjay.RedjayCacheManager;
import io.redjay.RedjayConfiguration;
import io.redjay.testkit.RedisServer;
import java.util.Optional;
import javax.cache.CacheException;
import org.junit.jupiter.api.Test;
import org.springframework.aop.support.AbstractPointcutAdvisor;
import org.springframework.boot.cache.autoconfigure.JCacheManagerCustomizer;
import org.springframework.cache.Cache;
import org.springframework.cache.CacheManager;
import org.springframework.cache.annotation.CachingConfigurer;
import org.springframework.cache.annotation.EnableCaching;
import org.springframework.cache.config.CacheManagementConfigUtils;
import org.springframework.cache.interceptor.CacheErrorHandler;
import org.springframework.cache.interceptor.KeyGenerator;
import org.springframework.cache.interceptor.LoggingCacheErrorHandler;
import org.springframework.cache.jcache.JCacheCacheManager;
import org.springframework.context.annotation.Bean;
import reactor.core.publisher.Mono;

class FillsTest extends WithRedis {
    @EnableCaching(order = 5)
    static class Configured implements CachingConfigurer {
        @Override
        public CacheErrorHandler errorHandler() {
            return new LoggingCacheErrorHandler();
        }

        @Override
        public KeyGenerator keyGenerator() {
            return (target, method, arguments) -> "always";
        }
    }

    static class SpringsOwnAdapter {
        @Bean
        CacheManager cacheManager(RedjayCacheManager manager) {
            return new JCacheCacheManager(manager);
        }
    }

    @Test
    void valuesNullsAndOptionalsAreCached() {
        with(application, catalog -> {
            catalog.find("tea", () -> "green");
            catalog.find("null", () -> null);
            catalog.findOnce("once", () -> null);
            catalog.findOptional("empty", Optional::empty);
            assertThat(catalog.findOptional("tea", never())).contains("green");
            assertThat(catalog.findOnce("null", never())).isNull();
            assertThat(catalog.find("once", never())).isNull();
            assertThat(catalog.findOptional("empty", never())).isEmpty();
        });
    }

    @Test
    void aVetoOrAnExceptionReleasesTheKey() {
        RuntimeException failure = new IllegalStateException();
        with(application, catalog -> {
            catalog.find("tea", () -> "vetoed");
            assertThatThrownBy(() -> catalog.find("milk", () -> {
                        throw failure;
                    }))
                    .isSameAs(failure);
            assertThatThrownBy(() -> catalog.findOnce("salt", () -> {
                        throw failure;
                    }))
                    .isSameAs(failure);
            await().until(() -> keys().isEmpty());
        });
    }

    @Test
    void anEvictionDuringTheMethodIsNotUndone() {
        with(application, FillsTest::assertEvictionStands);
    }

    @Test
    void norIsItWithSpringsOwnJCacheManager() {
        with(
                application
                        .withUserConfiguration(SpringsOwnAdapter.class)
                        .withPropertyValues("spring.cache.cache-names=items"),
                FillsTest::assertEvictionStands);
    }

    @Test
    void nestedCallsFillTheirOwnKeys() {
        with(application, catalog -> {
            catalog.find("outer", () -> catalog.find("inner", () -> "in") + catalog.find("outer", () -> "side"));
            assertThat(catalog.find("inner", never())).isEqualTo("in");
            // The first of two fills of one key wins.
            assertThat(catalog.find("outer", never())).isEqualTo("side");
        });
    }

    @Test
    void aKeyThatAnExpressionLooksUpIsNotFilled() {
        with(application, catalog -> {
            catalog.findUnlessPaused("tea");
            assertThat(keys()).containsExactly("redjay:items:tea");
        });
    }

    @Test
    void aPutAfterAMissOfTheSameThreadIsStillAWrite() {
        application.withBean(Catalog.class).run(context -> {
            Catalog catalog = context.getBean(Catalog.class);
            Cache items = context.getBean(CacheManager.class).getCache("items");
            catalog.find("tea", () -> {
                catalog.evict("tea");
                items.put("tea", "written");
                return "stale";
            });
            assertThat(catalog.find("tea", never())).isEqualTo("written");
        });
    }

    @Test
    void eachCacheOfAMethodIsFilledOrRefusedOnItsOwn() {
        with(application, catalog -> {
            catalog.findInBoth("tea", () -> {
                catalog.evict("tea");
                return "green";
            });
            assertThat(keys()).containsExactly("redjay:spares:tea");
            assertThat(catalog.findInBoth("tea", never())).isEqualTo("green");
            await().untilAsserted(() -> assertThat(keys()).containsExactly("redjay:spares:tea"));
        });
    }

    @Test
    void inAnOutageTheFillOfAMethodIsSkippedAndItsPutThrows() {
        try (RedisServer stopped = RedisServer.start()) {
            stopped.kill();
            with(on(stopped), catalog -> {
                assertThat(catalog.find("tea", () -> "green")).isEqualTo("green");
                assertThatThrownBy(() -> catalog.findAndPut("tea", () -> "green"))
                        .isInstanceOf(CacheException.class);
            });
            with(
                    on(stopped)
                            .withUserConfiguration(Configured.class)
                            .withPropertyValues("redjay.defaults.on-failure=throw"),
                    catalog -> {
                        assertThat(catalog.findAndPut("tea", () -> "green")).isEqualTo("green");
                        assertThat(catalog.mono("tea", () -> Mono.just("green")).block())
                                .isEqualTo("green");
                        assertThat(catalog.evictMono("tea").block()).isNull();
                    });
        }
    }

    @Test
    void theApplicationsOwnCachingConfigurationStays() {
        application
                .withUserConfiguration(Configured.class)
                .withBean(Catalog.class)
                .run(context -> {
                    Catalog catalog = context.getBean(Catalog.class);
                    catalog.put("always", "green");
                    catalog.evict("anything");
                    assertThat(keys()).isEmpty();
                    assertThat(context.getBean(
                                            CacheManagementConfigUtils.CACHE_ADVISOR_BEAN_NAME,
                                            AbstractPointcutAdvisor.class)
                                    .getOrder())
                            .isEqualTo(5);
                });
    }

    @Test
    void aCacheWithAValueTypeKeepsNoNulls() {
        JCacheManagerCustomizer typed = manager -> manager.createCache(
                "items",
                new RedjayConfiguration<String, String>()
                        .setTypes(String.class, String.class)
                        .setJsonValues(true));
        with(application.withBean(JCacheManagerCustomizer.class, () -> typed), catalog -> {
            assertThat(catalog.find("tea", () -> null)).isNull();
            assertThat(catalog.findOnce("tea", () -> null)).isNull();
            catalog.put("tea", "green");
            assertThat(this.<String>ask(jedis -> jedis.get("redjay:items:tea"))).isEqualTo("\"green\"");
            catalog.put("tea", null);
            assertThat(keys()).isEmpty();
        });
    }

    @Test
    void theCacheWorksWithoutAnnotations() {
        application.run(context -> {
            CacheManager manager = context.getBean(CacheManager.class);
            Cache cache = manager.getCache("plain");
            assertThat(cache.putIfAbsent("tea", null)).isNull();
            assertThat(cache.putIfAbsent("tea", "green").get()).isNull();
            assertThat(cache.retrieve("tea").join()).isInstanceOf(Cache.ValueWrapper.class);
            assertThat(cache.evictIfPresent("tea")).isTrue();
            assertThat(cache.retrieve("tea").join()).isNull();
            managerOf(context).destroyCache("plain");
            assertThat(manager.getCache("plain").get("tea", () -> "again")).isEqualTo("again");
            assertThat(manager.getCacheNames()).containsExactly("plain");
        });
    }

    private static void assertEvictionStands(Catalog catalog) {
        catalog.find("tea", () -> {
            catalog.evict("tea");
            return "stale";
        });
        catalog.findOnce("tea", () -> {
            catalog.clear();
            return "stale";
        });
        assertThat(catalog.find("tea", () -> "fresh")).isEqualTo("fresh");
    }
}
