package io.redjay.spring;

import static io.redjay.spring.Catalog.never;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.redjay.testkit.FaultProxy;
import io.redjay.testkit.RedisServer;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javax.cache.CacheException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.aop.interceptor.ExposeInvocationInterceptor;
import org.springframework.scheduling.annotation.EnableAsync;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import redis.clients.jedis.Jedis;

/** Methods that return a future or a publisher. */
class LateResultsTest extends WithRedis {
    private final RuntimeException failure = new IllegalStateException("the database is down");

    /** Each kind of method, seen as one from a future to a future. */
    enum Kind {
        FUTURE,
        MONO,
        FLUX,
        FUTURE_ONCE,
        MONO_ONCE,
        FLUX_ONCE;

        CompletableFuture<String> call(Catalog catalog, Supplier<CompletableFuture<String>> body) {
            Supplier<Mono<String>> mono = () -> Mono.fromFuture(body.get());
            return switch (this) {
                case FUTURE -> catalog.future("tea", body);
                case FUTURE_ONCE -> catalog.futureOnce("tea", body);
                case MONO -> catalog.mono("tea", mono).toFuture();
                case MONO_ONCE -> catalog.monoOnce("tea", mono).toFuture();
                case FLUX ->
                    catalog.flux("tea", () -> mono.get().flux()).singleOrEmpty().toFuture();
                case FLUX_ONCE ->
                    catalog.fluxOnce("tea", () -> mono.get().flux())
                            .singleOrEmpty()
                            .toFuture();
            };
        }
    }

    private static final class Slow implements Supplier<CompletableFuture<String>> {
        final CompletableFuture<String> answer = new CompletableFuture<>();
        final AtomicInteger runs = new AtomicInteger();

        @Override
        public CompletableFuture<String> get() {
            runs.incrementAndGet();
            return answer;
        }

        void awaitStart() {
            await().until(() -> runs.get() > 0);
        }
    }

    @EnableAsync
    static class Asynchronous {}

    @ParameterizedTest
    @EnumSource
    void valuesAndNothingAreCachedByTheTimeTheyArrive(Kind kind) {
        with(application, catalog -> {
            for (String value : new String[] {"green", null}) {
                catalog.evict("tea");
                assertThat(kind.call(catalog, () -> completedFuture(value)).join())
                        .isEqualTo(value);
                assertThat(kind.call(catalog, never()).join()).isEqualTo(value);
            }
        });
    }

    @ParameterizedTest
    @EnumSource
    void anEvictionBeforeTheResultIsNotUndone(Kind kind) {
        with(application, catalog -> {
            Slow slow = new Slow();
            CompletableFuture<String> call = kind.call(catalog, slow);
            slow.awaitStart();
            catalog.evict("tea");
            slow.answer.complete("stale");
            assertThat(call.join()).isEqualTo("stale");
            assertThat(kind.call(catalog, () -> completedFuture("fresh")).join())
                    .isEqualTo("fresh");
        });
    }

    @ParameterizedTest
    @EnumSource
    void aFailureArrivesAsItIsAndReleasesTheKey(Kind kind) {
        with(application, catalog -> {
            assertThatThrownBy(kind.call(catalog, () -> CompletableFuture.failedFuture(new IOException("lost")))::join)
                    .hasCauseExactlyInstanceOf(IOException.class);
            assertThatThrownBy(kind.call(catalog, () -> {
                        throw failure;
                    })::join)
                    .cause()
                    .isSameAs(failure);
            await().until(() -> keys().isEmpty());
        });
    }

    @ParameterizedTest
    @EnumSource(names = {"FUTURE", "MONO", "FLUX"})
    void aCancellationReleasesTheKey(Kind kind) {
        with(application, catalog -> {
            Slow slow = new Slow();
            CompletableFuture<String> call = kind.call(catalog, slow);
            slow.awaitStart();
            assertThat(keys()).hasSize(1);
            call.cancel(false);
            await().until(() -> keys().isEmpty());
        });
    }

    @ParameterizedTest
    @EnumSource(names = {"FUTURE", "MONO"})
    void soDoesAVeto(Kind kind) {
        with(application, catalog -> {
            assertThat(kind.call(catalog, () -> completedFuture("vetoed")).join())
                    .isEqualTo("vetoed");
            await().until(() -> keys().isEmpty());
        });
    }

    @ParameterizedTest
    @EnumSource(names = {"FUTURE_ONCE", "MONO_ONCE", "FLUX_ONCE"})
    void callersOfASynchronizedMethodShareOneRunThatNoneCanCancel(Kind kind) {
        with(application, catalog -> {
            Slow slow = new Slow();
            CompletableFuture<String> first = kind.call(catalog, slow);
            slow.awaitStart();
            List<CompletableFuture<String>> others =
                    Stream.generate(() -> kind.call(catalog, slow)).limit(5).toList();
            first.cancel(false);
            slow.answer.complete("green");
            assertThat(others.stream().map(CompletableFuture::join)).containsOnly("green");
            assertThat(slow.runs).hasValue(1);
        });
    }

    @Test
    void aPublisherThatNobodySubscribesToHoldsNothing() {
        with(application, catalog -> {
            var _ = catalog.mono("tea", never());
            catalog.mono("tea", () -> Mono.just("green")).block();
            assertThat(catalog.find("tea", never())).isEqualTo("green");
        });
    }

    @Test
    void aRetrySubscribesAgainWithoutCallingTheMethodAgain() {
        with(application, catalog -> {
            AtomicInteger calls = new AtomicInteger();
            AtomicInteger subscriptions = new AtomicInteger();
            Mono<String> flaky =
                    Mono.defer(() -> subscriptions.incrementAndGet() < 3 ? Mono.error(failure) : Mono.just("green"));
            Mono<String> call = catalog.mono("tea", () -> {
                calls.incrementAndGet();
                return flaky;
            });
            assertThat(call.retry(2).block()).isEqualTo("green");
            assertThat(calls).hasValue(1);
        });
    }

    @Test
    void aFluxThatIsCutShortIsNotCachedInPart() {
        with(application, catalog -> {
            assertThat(catalog.flux("tea", () -> Flux.just("a", "b", "c")).blockFirst())
                    .isEqualTo("a");
            assertThat(catalog.flux("tea", () -> Flux.just("a", "b", "c"))
                            .collectList()
                            .block())
                    .containsExactly("a", "b", "c");
        });
    }

    @Test
    void theSubscribersContextReachesTheMethod() {
        with(
                application,
                catalog -> assertThat(catalog.mono(
                                        "tea", () -> Mono.deferContextual(context -> Mono.just(context.get("user"))))
                                .contextWrite(context -> context.put("user", "ann"))
                                .block())
                        .isEqualTo("ann"));
    }

    @Test
    void severalCachesAndAPutWorkAsForAPlainMethod() {
        with(application, catalog -> {
            catalog.monoInBoth("tea", () -> Mono.just("green")).block();
            assertThat(catalog.find("tea", never())).isEqualTo("green");
            catalog.evict("tea");
            assertThat(catalog.monoInBoth("tea", never()).block()).isEqualTo("green");
            catalog.put("tea", "green");
            assertThat(catalog.monoAndPut("tea", () -> Mono.just("black")).block())
                    .isEqualTo("black");
            assertThat(catalog.find("tea", never())).isEqualTo("green");
            catalog.evict("tea");
            assertThat(catalog.monoInBoth("tea", never()).block()).isEqualTo("black");
            await().untilAsserted(() -> assertThat(keys()).containsExactly("redjay:spares:tea"));
        });
    }

    @Test
    void aPublisherBehindAnUndeclaredTypeIsStillAFill() {
        with(application, catalog -> {
            ((Mono<?>) catalog.findAny("tea", () -> Mono.just("green"))).block();
            assertThat(catalog.find("tea", never())).isEqualTo("green");
        });
    }

    @Test
    void anAsyncMethodStaysOnItsExecutor() {
        with(application.withUserConfiguration(Asynchronous.class), catalog -> {
            String once = catalog.threadNameOnce("once").join();
            assertThat(List.of(catalog.threadName("tea").join(), once))
                    .allMatch(name -> name.startsWith("SimpleAsyncTaskExecutor"));
            assertThat(catalog.threadName("once").join()).isEqualTo(once);
        });
    }

    @Test
    void noCallWaitsForRedisButEveryResultWaitsForItsWrite() {
        try (FaultProxy proxy = FaultProxy.to(redis)) {
            with(
                    application.withPropertyValues(
                            "redjay.uri=" + proxy.uri(), "redjay.timeout=20s", "redjay.max-staleness=10m"),
                    catalog -> {
                        catalog.put("old", "value");
                        Slow slow = new Slow();
                        CompletableFuture<String> filling = catalog.future("slow", slow);
                        slow.awaitStart();
                        proxy.silence();
                        slow.answer.complete("value");
                        assertThat(filling.join()).isEqualTo("value");
                        List<CompletableFuture<?>> calls = List.of(
                                catalog.future("future", () -> completedFuture("value")),
                                catalog.monoOnce("mono", () -> Mono.just("value"))
                                        .toFuture(),
                                catalog.putFuture("put", completedFuture("value")),
                                catalog.putFlux("flux", Flux.just("value"))
                                        .collectList()
                                        .toFuture(),
                                catalog.evictMono("old").toFuture());
                        assertThat(calls).noneMatch(CompletableFuture::isDone);
                        proxy.resume();
                        calls.forEach(CompletableFuture::join);
                        assertThat(keys()).hasSize(5).doesNotContain("redjay:items:old");
                        assertThat(List.of("slow", "future", "mono", "put"))
                                .allMatch(id -> catalog.find(id, never()).equals("value"));

                        proxy.silence();
                        CompletableFuture<Void> clearing = catalog.clearMono().toFuture();
                        assertThat(clearing).isNotDone();
                        proxy.resume();
                        clearing.join();
                        assertThat(keys()).isEmpty();
                    });
        }
    }

    @Test
    void anEvictionTakesNoScript() {
        with(application, catalog -> {
            catalog.put("tea", "green");
            ask(Jedis::configResetStat);

            catalog.evictMono("tea").block();

            assertThat(keys()).isEmpty();
            assertThat(this.<String>ask(jedis -> jedis.info("commandstats"))).doesNotContain("cmdstat_eval");
        });
    }

    @Test
    void inAnOutageMethodsRunAndWritesFailTheirResult() {
        try (RedisServer stopped = RedisServer.start()) {
            stopped.kill();
            with(on(stopped), catalog -> {
                for (Kind kind : Kind.values()) {
                    assertThat(kind.call(catalog, () -> completedFuture(kind.name()))
                                    .join())
                            .isEqualTo(kind.name());
                }
                assertThatThrownBy(catalog.evictMono("tea")::block).isInstanceOf(CacheException.class);
                assertThatThrownBy(catalog.putFlux("tea", Flux.just("green"))::blockLast)
                        .isInstanceOf(CacheException.class);
                assertThatThrownBy(catalog.putFuture("tea", completedFuture("green"))::join)
                        .hasCauseInstanceOf(CacheException.class);
            });
        }
    }

    @Test
    void aPutWhoseConditionFailsLeavesTheHitAlone() {
        with(application, catalog -> {
            assertThat(catalog.monoOrRefresh("tea", false, "green").block()).isEqualTo("green");
            assertThat(catalog.monoOrRefresh("tea", false, "black").block()).isEqualTo("green");
            assertThat(catalog.futureOrRefresh("tea", false, "black").join()).isEqualTo("green");
            assertThat(catalog.futureOrRefresh("tea", true, "white").join()).isEqualTo("white");
            assertThat(catalog.monoOrRefresh("tea", false, "black").block()).isEqualTo("white");
        });
    }

    @Test
    void eachSubscriptionLooksInTheCache() {
        with(application, catalog -> {
            catalog.put("tea", "green");
            Mono<String> call = catalog.mono("tea", () -> Mono.just("black"));
            assertThat(call.block()).isEqualTo("green");
            catalog.evict("tea");
            assertThat(call.block()).isEqualTo("black");
        });
    }

    @ParameterizedTest
    @EnumSource
    void innerAspectsFindTheCallAfterAMiss(Kind kind) {
        with(
                application,
                catalog -> assertThat(kind.call(
                                        catalog,
                                        () -> completedFuture(ExposeInvocationInterceptor.currentInvocation()
                                                .getMethod()
                                                .getName()))
                                .join())
                        .isEqualToIgnoringCase(kind.name().replace("_", "")));
    }

    @Test
    void withNoTransactionTheTransactionalProxyBlocksNoThread() {
        try (FaultProxy proxy = FaultProxy.to(redis)) {
            with(
                    application
                            .withUserConfiguration(TransactionsTest.WritesAtCommit.class)
                            .withPropertyValues(
                                    "redjay.uri=" + proxy.uri(), "redjay.timeout=5s", "redjay.max-staleness=10m"),
                    catalog -> {
                        catalog.put("old", "value");
                        proxy.silence();
                        List<CompletableFuture<?>> calls = List.of(
                                catalog.putFuture("put", completedFuture("value")),
                                catalog.evictMono("old").toFuture());
                        assertThat(calls).noneMatch(CompletableFuture::isDone);
                        proxy.resume();
                        calls.forEach(CompletableFuture::join);
                        assertThat(keys()).containsExactly("redjay:items:put");
                    });
        }
    }
}
