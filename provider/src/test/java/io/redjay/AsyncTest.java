package io.redjay;

import static io.redjay.harness.Entries.iterate;
import static io.redjay.harness.Entries.noise;
import static io.redjay.harness.Entries.numbered;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.redjay.harness.Apps;
import io.redjay.harness.OnClusterAndSingleServer;
import io.redjay.harness.Servers;
import io.redjay.harness.SystemOfRecord;
import io.redjay.spi.KeyEncoder;
import io.redjay.spi.ValueCodec;
import io.redjay.testkit.FaultProxy;
import io.redjay.testkit.RedisCluster;
import io.redjay.testkit.RedisDeployment;
import io.redjay.testkit.RedisServer;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import javax.cache.CacheException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The view whose calls return futures. */
class AsyncTest {
    @RegisterExtension
    final Apps apps = new Apps();

    private final RedisCluster redis = Servers.cluster();

    @OnClusterAndSingleServer
    void eachCallDoesWhatItsNamesakeDoes(RedisDeployment deployment) {
        AsyncCache<String, String> cache =
                apps.cache(deployment.uri(), "defaults.compression=none").async();
        for (String value : List.of("v", "x".repeat(100_000))) {
            assertThat(cache.get("k").join()).isNull();
            assertThat(cache.putIfAbsent("k", value).join()).isTrue();
            assertThat(cache.putIfAbsent("k", "second").join()).isFalse();
            assertThat(cache.get("k").join()).isEqualTo(value);
            assertThat(cache.getAndPut("k", "a").join()).isEqualTo(value);
            assertThat(cache.replace("k", "other", "b").join()).isFalse();
            assertThat(cache.replace("k", "a", "b").join()).isTrue();
            assertThat(cache.replace("k", "c").join()).isTrue();
            assertThat(cache.getAndReplace("k", "d").join()).isEqualTo("c");
            assertThat(cache.containsKey("k").join()).isTrue();
            assertThat(cache.remove("k", "d").join()).isTrue();
            cache.put("k", value, Duration.ofMinutes(1)).join();
            assertThat(apps.ttl(deployment, "k")).isBetween(50_000L, 60_000L);
            assertThat(cache.getAndRemove("k").join()).isEqualTo(value);
            assertThat(cache.remove("k").join()).isFalse();
        }
        Map<String, String> many = numbered(3000, "v");
        cache.putAll(many).join();
        assertThat(cache.getAll(many.keySet()).join()).isEqualTo(many);
        cache.removeAll(numbered(1000, "").keySet()).join();
        assertThat(cache.getAll(many.keySet(), absent -> completedFuture(absent.size() == 1000 ? many : Map.of()))
                        .join())
                .isEqualTo(many);
        cache.clear().join();
        assertThat(cache.getAll(many.keySet()).join()).isEmpty();
    }

    @Test
    void aNearHitIsAlreadyComplete() {
        FaultProxy network = apps.own(FaultProxy.to(Servers.single()));
        AsyncCache<String, String> cache =
                apps.cache(network.uri(), "max-staleness=1h").async();
        cache.get("k", key -> completedFuture("v")).join();
        network.silence();

        assertThat(cache.get("k")).isCompletedWithValue("v");
        assertThat(cache.get("k", key -> new CompletableFuture<>())).isCompletedWithValue("v");
        assertThat(cache.getAll(Set.of("k"))).isCompletedWithValue(Map.of("k", "v"));
        assertThat(cache.lookup("k")).isCompletedWithValueMatching(lookup -> "v".equals(lookup.value()));
    }

    @Test
    void manyCallersOfOneThreadShareOneLoadAndHoldNoThread() {
        List<AsyncCache<String, String>> caches =
                List.of(apps.cache(redis.uri()).async(), apps.cache(redis.uri()).async());
        CompletableFuture<String> row = new CompletableFuture<>();
        AtomicInteger loads = new AtomicInteger();
        int threads = Thread.activeCount();
        long scripts = Servers.scripts(redis);

        List<CompletableFuture<String>> calls = IntStream.range(0, 500)
                .mapToObj(i -> caches.get(i % 2).get("k", key -> {
                    loads.incrementAndGet();
                    return row;
                }))
                .toList();
        await().until(() -> Servers.scripts(redis) - scripts >= 499 && loads.get() > 0);
        assertThat(Thread.activeCount() - threads)
                .isLessThan(30 + 2 * Runtime.getRuntime().availableProcessors());
        row.complete("row");

        assertThat(calls).allSatisfy(call -> assertThat(call.join()).isEqualTo("row"));
        assertThat(loads).hasValue(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"failure", "cancellation", "time-out"})
    @SuppressWarnings("ReferenceEquality") // the very exception
    void aLoadThatEndsWithoutAValueLetsTheNextCallerLoad(String ending) {
        AsyncCache<String, String> cache =
                apps.cache(redis.uri(), "defaults.load-timeout=1h").async();
        CompletableFuture<Boolean> called = new CompletableFuture<>();
        CompletableFuture<String> row = new CompletableFuture<>();
        CompletableFuture<String> first = cache.get("k", key -> {
            called.complete(true);
            return row;
        });
        called.join();
        CompletableFuture<String> next = cache.get("k", key -> completedFuture("next"));
        IOException failure = new IOException();

        switch (ending) {
            case "failure" -> row.completeExceptionally(failure);
            case "cancellation" -> first.cancel(true);
            default -> first.completeExceptionally(failure);
        }

        assertThat(next).succeedsWithin(Duration.ofSeconds(20)).isEqualTo("next");
        assertThat(first.handle((value, thrown) -> thrown).join())
                .matches(thrown -> thrown == failure || first.isCancelled());
        row.complete("late");
        assertThat(cache.get("k").join()).isEqualTo("next");
    }

    @Test
    void aLoadNeverOverwritesARemovalThatRacedWithIt() {
        RedjayCache<String, String> cache = apps.cache(redis.uri());

        assertThat(cache.async()
                        .get("k", key -> cache.async().remove(key).thenApply(removed -> "old"))
                        .join())
                .isEqualTo("old");

        assertThat(iterate(cache)).isEmpty();
    }

    @Test
    void writesToOneKeyKeepTheOrderOfTheirCalls() {
        RedjayCache<String, String> cache = apps.cache(redis.uri(), "defaults.compression=none");
        String large = "x".repeat(200_000);
        List<CompletableFuture<?>> calls = new ArrayList<>();

        for (String key : numbered(50, "").keySet()) {
            calls.add(cache.async().putAll(Map.of(key, large, "shared", key)));
            calls.add(cache.async().removeAll(Set.of(key, "shared")));
            calls.add(cache.async().putIfAbsent(key, "last"));
        }

        calls.forEach(CompletableFuture::join);
        assertThat(iterate(cache).values()).hasSize(50).containsOnly("last");
    }

    @Test
    void noCodecLoaderWriterOrCallbackRunsOnAnIoThread() {
        Set<String> threads = ConcurrentHashMap.newKeySet();
        Runnable note = () -> threads.add(Thread.currentThread().getName());
        SystemOfRecord database = new SystemOfRecord();
        database.rows.putAll(numbered(100, "row"));
        database.afterRead = key -> note.run();
        database.afterWrite = key -> note.run();
        RedjayCache<String, String> cache = apps.cache(
                redis.uri(),
                database.readThrough()
                        .setWriteThrough(true)
                        .setCacheWriterFactory(() -> database)
                        .setIdle(Duration.ofHours(1))
                        .setValueCodec(new ValueCodec<>() {
                            @Override
                            public byte[] encode(String value) {
                                note.run();
                                return value.getBytes(StandardCharsets.UTF_8);
                            }

                            @Override
                            public String decode(byte[] bytes) {
                                note.run();
                                return new String(bytes, StandardCharsets.UTF_8);
                            }
                        }));
        Recorder recorder = Recorder.listenTo(cache, true);

        numbered(100, "").keySet().stream()
                .map(key -> cache.async()
                        .get(key)
                        .thenCompose(row -> cache.async().put(key, row + "+"))
                        .thenRun(note))
                .toList()
                .forEach(CompletableFuture::join);

        threads.remove(Thread.currentThread().getName());
        assertThat(threads)
                .contains("redjay-async", "redjay-blocking")
                .noneMatch(name -> name.startsWith("redjay-io") || name.equals("redjay-timer"));
        assertThat(recorder.heard).hasSize(200);
        assertThat(database.writes).hasSize(100);
        assertThat(iterate(cache)).isEqualTo(database.rows);
    }

    @Test
    void callbacksThatJoinOtherCallsCannotDeadlockThePool() {
        AsyncCache<String, String> cache =
                apps.cache(redis.uri(), "defaults.near-cache.enabled=false").async();
        cache.put("k", "v").join();

        List<CompletableFuture<String>> calls = IntStream.range(0, 1000)
                .mapToObj(i -> cache.get("k").thenApply(first -> cache.get("k").join()))
                .toList();

        await().until(() -> calls.stream().allMatch(CompletableFuture::isDone));
        assertThat(calls).filteredOn(call -> !call.isCompletedExceptionally()).hasSizeGreaterThan(200);
    }

    @Test
    void whenTheServerFallsSilentReadsMissAndWritesFailOrDegrade() {
        RedisServer server = apps.own(RedisServer.start());
        AsyncCache<String, String> cache =
                apps.cache(server.uri(), "timeout=300ms").async();
        AsyncCache<String, String> degrading = apps.cache(server.uri(), "timeout=300ms", "defaults.on-failure=degrade")
                .async();
        apps.cache(server.uri()).put("k", "old");
        await().until(() -> degrading.containsKey("k").join());
        server.freeze();

        CompletableFuture<String> read = cache.get("k");
        CompletableFuture<String> load = cache.get("other", key -> completedFuture("row"));
        CompletableFuture<Void> write = cache.put("k2", "v");
        degrading.remove("k").join();

        assertThat(read.join()).isNull();
        assertThat(load.join()).isEqualTo("row");
        assertThatThrownBy(write::join).hasCauseInstanceOf(CacheException.class);
        assertThat(degrading.get("k").join()).isNull();
        server.thaw();
        await().until(() -> apps.ttl(server, "k") == -2);
    }

    @Test
    void beyondTheLimitCallsFailAtOnceAndClosingEndsTheRest() {
        FaultProxy network = apps.own(FaultProxy.to(Servers.single()));
        RedjayCache<String, byte[]> cache =
                apps.cache(network.uri(), new RedjayConfiguration<>(), "timeout=1h", "defaults.load-timeout=1h");
        byte[] megabyte = noise(1 << 20, 1);
        apps.cache(Servers.single().uri())
                .async()
                .get("loading", key -> new CompletableFuture<>())
                .getNow(null);
        await().until(() -> apps.ttl(Servers.single(), "loading") > 0);
        List<CompletableFuture<?>> taken =
                new ArrayList<>(List.of(cache.async().get("loading", key -> completedFuture(megabyte))));
        cache.put("warm-up", megabyte);
        network.silence();

        CompletableFuture<Void> put = cache.async().put("k", megabyte);
        for (; !put.isDone(); put = cache.async().put("k" + taken.size(), megabyte)) {
            taken.add(put);
            assertThat(taken).hasSizeLessThan(70);
        }

        assertThatThrownBy(put::join).hasMessageContaining("was not made");
        RedjayCacheManager manager = cache.getCacheManager().unwrap(RedjayCacheManager.class);
        assertThat(manager.metrics().asyncUsage()).isGreaterThan(0.95);
        manager.close();
        await().until(() -> taken.stream().allMatch(CompletableFuture::isDone));
        assertThat(manager.metrics().asyncUsage()).isZero();
    }

    @Test
    void loadersThatNeverAnswerReachALimitToo() {
        AsyncCache<String, String> cache =
                apps.cache(redis.uri(), "defaults.load-timeout=1h").async();
        // One key of each call is absent, and all of them count.
        Map<String, String> present = numbered(30_000, "v");
        cache.putAll(present).join();
        List<CompletableFuture<?>> calls = new ArrayList<>();
        for (int call = 0; call < 4; call++) {
            CompletableFuture<Boolean> asked = new CompletableFuture<>();
            Set<String> keys = new HashSet<>(present.keySet());
            keys.add("absent " + call);
            calls.add(cache.getAll(keys, absent -> {
                asked.complete(true);
                return new CompletableFuture<>();
            }));
            asked.join();
        }

        await().until(() -> cache.get("k").isCompletedExceptionally());

        calls.forEach(call -> call.cancel(false));
        await().until(() -> !cache.get("k").isCompletedExceptionally());
    }

    @Test
    void callbacksThatJoinFurtherWritesDoNotTakeTheWritersThreads() {
        SystemOfRecord database = new SystemOfRecord();
        AsyncCache<String, String> cache =
                apps.cache(redis.uri(), database.writeThrough()).async();

        List<CompletableFuture<Void>> calls = IntStream.range(0, 200)
                .mapToObj(n -> cache.put("a" + n, "v").thenRun(() -> {
                    if (Thread.currentThread().getName().startsWith("redjay")) {
                        assertThat(Thread.currentThread().getName()).isEqualTo("redjay-async");
                    }
                    cache.put("b" + n, "v").join();
                }))
                .toList();

        calls.forEach(CompletableFuture::join);
        assertThat(database.rows).hasSize(400);
    }

    @Test
    void anArrayKeyMayBeReusedOnceTheCallHasReturned() {
        FaultProxy network = apps.own(FaultProxy.to(Servers.single()));
        RedjayCache<byte[], Integer> cache =
                apps.cache(network.uri(), new RedjayConfiguration<byte[], Integer>().setKeyEncoder(new KeyEncoder<>() {
                            @Override
                            public byte[] encode(byte[] key) {
                                return key.clone();
                            }

                            @Override
                            public byte[] decode(byte[] bytes) {
                                return bytes.clone();
                            }
                        }));
        byte[] buffer = {1};
        network.holdReplies();

        CompletableFuture<Integer> loaded = cache.async().get(buffer, key -> completedFuture((int) key[0]));
        buffer[0] = 2;
        network.resume();

        assertThat(loaded.join()).isOne();
        buffer[0] = 1;
        assertThat(cache.async().getAll(Set.of(buffer)).join().get(buffer)).isOne();
    }

    @Test
    void badArgumentsAreThrownAndOtherFailuresAreTheFutures() {
        RedjayCache<String, Object> cache =
                apps.cache(redis.uri(), new RedjayConfiguration<>(), "defaults.max-value-size=1KiB");

        assertThatThrownBy(() -> cache.async().get(null).join()).isInstanceOf(NullPointerException.class);
        assertThatThrownBy(() -> cache.async().put("k", "v", Duration.ZERO).join())
                .isInstanceOf(IllegalArgumentException.class);
        assertThat(cache.async().put("k", noise(5000, 1))).isCompletedExceptionally();
        assertThatThrownBy(() -> cache.async().get("k", key -> null).join())
                .hasMessageContaining("in place of a future");
        assertThat(apps.ttl(redis, "k")).isEqualTo(-2);
        cache.close();
        assertThatThrownBy(() -> cache.async().get("k").join()).isInstanceOf(IllegalStateException.class);
    }
}
