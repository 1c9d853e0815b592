package io.redjay.spring;

import static io.redjay.spring.Catalog.never;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;

import io.redjay.RedjayCacheManager;
import io.redjay.testkit.RedisServer;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.aop.Advisor;
import org.springframework.aop.framework.autoproxy.DefaultAdvisorAutoProxyCreator;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.cache.Cache;
import org.springframework.cache.CacheManager;
import org.springframework.cache.annotation.AnnotationCacheOperationSource;
import org.springframework.cache.interceptor.BeanFactoryCacheOperationSourceAdvisor;
import org.springframework.cache.interceptor.CacheInterceptor;
import org.springframework.cache.jcache.JCacheCache;
import org.springframework.cache.support.SimpleCacheManager;
import org.springframework.context.annotation.Bean;
import reactor.core.publisher.Mono;

/** A method's result is a fill also where the application has put code of its own between Spring and Redjay. */
class OwnPlumbingTest extends WithRedis {
    /** Like AspectJ's aspect, it is not of the class that Redjay replaces. */
    static class OwnInterceptor {
        @Bean
        static DefaultAdvisorAutoProxyCreator proxies() {
            return new DefaultAdvisorAutoProxyCreator();
        }

        @Bean
        CacheInterceptor interceptor() {
            CacheInterceptor own = new CacheInterceptor() {};
            own.setCacheOperationSource(new AnnotationCacheOperationSource());
            return own;
        }

        @Bean
        Advisor advisor(CacheInterceptor interceptor) {
            BeanFactoryCacheOperationSourceAdvisor advisor = new BeanFactoryCacheOperationSourceAdvisor();
            advisor.setCacheOperationSource(interceptor.getCacheOperationSource());
            advisor.setAdvice(interceptor);
            return advisor;
        }
    }

    static class TenantInEachKey {
        @Bean
        CacheManager cacheManager(RedjayCacheManager manager) {
            return decorating(
                    manager,
                    cache -> decorator((proxy, method, arguments) -> {
                        if (arguments != null) {
                            arguments[0] = "tenant/" + arguments[0];
                        }
                        return method.invoke(cache, arguments);
                    }));
        }
    }

    static class DistrustsOldValues {
        @Bean
        CacheManager cacheManager(RedjayCacheManager manager) {
            return decorating(
                    manager,
                    cache -> decorator((proxy, method, arguments) -> {
                        Object result = method.invoke(cache, arguments);
                        return result instanceof Cache.ValueWrapper hit && "old".equals(hit.get()) ? null : result;
                    }));
        }
    }

    static class AroundSpringsOwnAdapter {
        @Bean
        CacheManager cacheManager(RedjayCacheManager manager) {
            return decorating(manager, cache -> new JCacheCache(manager.getCache(cache.getName())) {});
        }
    }

    static Stream<Named<Class<?>>> plumbing() {
        return Stream.of(
                Named.of("an interceptor", OwnInterceptor.class), Named.of("a decorator", TenantInEachKey.class));
    }

    @ParameterizedTest
    @MethodSource("plumbing")
    void anEvictionDuringTheMethodIsNotUndone(Class<?> plumbing) {
        with(application.withUserConfiguration(plumbing), catalog -> {
            catalog.find("plain", () -> evicting(catalog, "plain"));
            catalog.future("future", () -> completedFuture(evicting(catalog, "future")))
                    .join();
            catalog.mono("mono", () -> Mono.just(evicting(catalog, "mono"))).block();

            for (String id : List.of("plain", "future", "mono")) {
                assertThat(catalog.future(id, () -> completedFuture("fresh")).join())
                        .isEqualTo("fresh");
                assertThat(catalog.mono(id, never()).block()).isEqualTo("fresh");
                assertThat(catalog.find(id, never())).isEqualTo("fresh");
            }
            catalog.find("tea", () -> "green");
            assertThat(catalog.find("tea", never())).isEqualTo("green");
            catalog.put("tea", "black");
            assertThat(catalog.find("tea", never())).isEqualTo("black");
        });
    }

    @ParameterizedTest
    @MethodSource("plumbing")
    void inAnOutageTheFillIsSkipped(Class<?> plumbing) {
        try (RedisServer stopped = RedisServer.start()) {
            stopped.kill();
            ApplicationContextRunner offline = on(stopped).withUserConfiguration(plumbing);
            with(
                    offline,
                    catalog -> assertThat(catalog.find("tea", () -> "green")).isEqualTo("green"));
        }
    }

    @Test
    void behindADecoratorAVetoReleasesTheKeyAndACacheThatWasNotAskedStaysEmpty() {
        with(application.withUserConfiguration(TenantInEachKey.class), catalog -> {
            catalog.find("milk", () -> "vetoed");
            catalog.monoInBoth("tea", () -> Mono.just("green")).block();

            await().untilAsserted(() -> assertThat(keys()).containsExactly("redjay:items:tenant/tea"));
        });
    }

    @Test
    void aDecoratorThatHidesAHitCanStillReplaceIt() {
        with(application.withUserConfiguration(DistrustsOldValues.class), catalog -> {
            catalog.put("tea", "old");
            catalog.find("tea", () -> "new");

            assertThat(catalog.find("tea", never())).isEqualTo("new");
        });
    }

    @Test
    @ExtendWith(OutputCaptureExtension.class)
    void oneThatStoresInAnotherWayStillCachesAndIsNamedOnce(CapturedOutput log) {
        with(application.withUserConfiguration(AroundSpringsOwnAdapter.class), catalog -> {
            catalog.find("tea", () -> "green");
            catalog.find("milk", () -> "white");

            assertThat(catalog.find("tea", never())).isEqualTo("green");
            assertThat(log.getAll()).containsOnlyOnce("AroundSpringsOwnAdapter$1 has not passed");
        });
    }

    private static String evicting(Catalog catalog, String id) {
        catalog.evict(id);
        return "stale";
    }

    private static CacheManager decorating(RedjayCacheManager manager, UnaryOperator<Cache> decoration) {
        SimpleCacheManager decorated = new SimpleCacheManager();
        decorated.setCaches(Stream.of("items", "spares")
                .<Cache>map(new RedjaySpringCacheManager(manager)::getCache)
                .map(decoration)
                .toList());
        return decorated;
    }

    private static Cache decorator(InvocationHandler calls) {
        return (Cache) Proxy.newProxyInstance(Cache.class.getClassLoader(), new Class<?>[] {Cache.class}, calls);
    }
}
