package io.redjay;

import static io.redjay.harness.Entries.noise;
import static io.redjay.harness.Entries.numbered;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.redjay.harness.Apps;
import io.redjay.harness.OnClusterAndSingleServer;
import io.redjay.harness.Servers;
import io.redjay.testkit.FaultProxy;
import io.redjay.testkit.RedisDeployment;
import io.redjay.testkit.RedisServer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import javax.cache.Cache;
import javax.cache.CacheException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import redis.clients.jedis.Jedis;

/** Many callers on one connection, and what becomes of them when it stalls or dies. */
class ConnectionTest {
    private static final String NEAR_OFF = "defaults.near-cache.enabled=false";
    private static final String THROW = "defaults.on-failure=throw";

    @RegisterExtension
    final Apps apps = new Apps();

    @OnClusterAndSingleServer
    void everyCallerGetsItsOwnReply(RedisDeployment redis) throws Exception {
        Cache<String, String> cache = apps.cache(redis.uri(), NEAR_OFF, THROW);

        apps.inParallel(32, caller -> putAndGetBack(cache, caller, 1000));
    }

    @Test
    void callersWhoComeWhileAReplyIsAwaitedLeaveTogether() throws Exception {
        RedisServer redis = apps.own(RedisServer.start());
        Cache<String, String> cache = apps.cache(redis.uri(), NEAR_OFF, THROW);
        long readsBefore = Servers.stat(redis, "total_reads_processed");

        apps.inParallel(64, caller -> putAndGetBack(cache, caller, 500));

        assertThat(Servers.stat(redis, "total_reads_processed") - readsBefore).isLessThan(64 * 1000 / 2);
        assertThat(Servers.stat(redis, "connected_clients")).isLessThanOrEqualTo(4);
    }

    @Test
    void interruptsDisturbNoCall() throws Exception {
        assertSurvivesInterrupts(Executors.newCachedThreadPool(), 16);
    }

    @Test
    void interruptsDisturbNoCallOfAVirtualThread() throws Exception {
        assertSurvivesInterrupts(Executors.newVirtualThreadPerTaskExecutor(), 500);
    }

    @Test
    void aCallKeepsItsCallersInterrupt() {
        Cache<String, String> cache = apps.cache(Servers.single().uri(), THROW);

        Thread.currentThread().interrupt();
        cache.put("k", "v");
        String value = cache.get("k");

        assertThat(Thread.interrupted()).isTrue();
        assertThat(value).isEqualTo("v");
    }

    @Test
    void aLateReplyGoesToNobodyElse() throws Exception {
        FaultProxy network = apps.own(FaultProxy.to(Servers.single()));
        Cache<String, String> cache = apps.cache(network.uri(), NEAR_OFF, THROW, "timeout=200ms");
        Map<String, String> entries = numbered(8, "v");
        apps.cache(Servers.single().uri()).putAll(entries);
        AtomicInteger answers = new AtomicInteger();
        AtomicInteger failures = new AtomicInteger();
        AtomicBoolean done = new AtomicBoolean();

        Future<?> callers = apps.start(() -> {
            apps.inParallel(8, caller -> {
                while (!done.get()) {
                    try {
                        assertThat(cache.get("k" + caller)).isEqualTo("v" + caller);
                        answers.incrementAndGet();
                    } catch (CacheException timedOut) {
                        failures.incrementAndGet();
                        LockSupport.parkNanos(10_000);
                    }
                }
            });
            return null;
        });
        for (int round = 0; round < 5; round++) {
            int answered = answers.get();
            await().until(() -> answers.get() > answered + 100 || callers.isDone());
            int failed = failures.get();
            network.holdReplies();
            // At once, so that the replies often come before the connection is given up.
            await().pollInterval(Duration.ofMillis(1)).until(() -> failures.get() > failed || callers.isDone());
            network.resume();
        }
        done.set(true);

        callers.get();
    }

    @Test
    void aWriteThatFillsTheSocketOfAFrozenServerEnds() {
        RedisServer redis = apps.own(RedisServer.start());
        Cache<String, byte[]> cache = apps.cache(redis.uri(), new RedjayConfiguration<String, byte[]>(), "timeout=1s");
        cache.put("opens the connection", noise(100_000, 1));

        redis.freeze();

        assertThatThrownBy(() -> cache.put("k", noise(40 << 20, 2)))
                .isInstanceOf(CacheException.class)
                .hasMessageContaining("redjay.timeout")
                .hasMessageContaining("may or may not");
    }

    @Test
    void aWriteWhoseReplyWasLostIsNotSentAgain() {
        RedisServer redis = apps.own(RedisServer.start());
        FaultProxy network = apps.own(FaultProxy.to(redis));
        Cache<String, String> cache = apps.cache(network.uri(), "timeout=30s", "max-staleness=1m");
        cache.put("k", "old");

        network.holdReplies();
        Future<?> put = apps.start(() -> cache.put("k", "new"));
        await().until(() -> Servers.calls(redis, "set") == 2);
        network.cutConnections();
        network.resume();

        assertThatThrownBy(put::get).cause().isInstanceOf(CacheException.class).hasMessageContaining("may or may not");
        assertThat(cache.get("k")).isEqualTo("new");
        assertThat(Servers.calls(redis, "set")).isEqualTo(2);
    }

    @Test
    void aReadWhoseReplyWasLostIsSentAgain() throws Exception {
        RedisServer redis = apps.own(RedisServer.start());
        FaultProxy network = apps.own(FaultProxy.to(redis));
        Cache<String, String> cache = apps.cache(network.uri(), NEAR_OFF, THROW, "timeout=30s");
        cache.put("k", "v");
        long reads = Servers.reads(redis);

        network.holdReplies();
        Future<String> get = apps.start(() -> cache.get("k"));
        await().until(() -> Servers.reads(redis) > reads);
        network.cutConnections();
        network.resume();

        assertThat(get.get()).isEqualTo("v");
    }

    @Test
    void scriptsSurviveTheLossOfTheScriptCache() {
        Cache<String, String> cache = apps.cache(Servers.single().uri());
        assertThat(cache.getAndPut("k", "first")).isNull();

        apps.plain(Servers.single(), "k", Jedis::scriptFlush);

        assertThat(cache.getAndPut("k", "second")).isEqualTo("first");
    }

    private void assertSurvivesInterrupts(ExecutorService executor, int callerCount) throws Exception {
        RedisServer redis = apps.own(RedisServer.start());
        Cache<String, String> cache = apps.cache(redis.uri(), NEAR_OFF, THROW, "timeout=30s");
        putAndGetBack(cache, -1, 1);
        long connections = Servers.stat(redis, "total_connections_received");
        List<Thread> callers = new CopyOnWriteArrayList<>();

        List<? extends Future<?>> calls = IntStream.range(0, callerCount)
                .mapToObj(caller -> executor.submit(() -> {
                    callers.add(Thread.currentThread());
                    putAndGetBack(cache, caller, 20_000 / callerCount);
                }))
                .toList();
        while (!calls.stream().allMatch(Future::isDone)) {
            callers.forEach(Thread::interrupt);
        }
        executor.shutdown();

        for (Future<?> call : calls) {
            call.get();
        }
        // The one new connection is the one that asks.
        assertThat(Servers.stat(redis, "total_connections_received")).isEqualTo(connections + 1);
    }

    private static void putAndGetBack(Cache<String, String> cache, int caller, int times) {
        for (int i = 0; i < times; i++) {
            String value = caller + "/" + i;
            cache.put("k" + caller, value);
            assertThat(cache.get("k" + caller)).isEqualTo(value);
        }
    }
}
