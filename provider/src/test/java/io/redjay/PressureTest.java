package io.redjay;

import static io.redjay.harness.Entries.iterate;
import static io.redjay.harness.Entries.numbered;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.redjay.harness.Apps;
import io.redjay.harness.Entries;
import io.redjay.harness.Servers;
import io.redjay.harness.SystemOfRecord;
import io.redjay.testkit.FaultProxy;
import io.redjay.testkit.RedisCluster;
import io.redjay.testkit.RedisServer;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import javax.cache.Cache;
import javax.cache.CacheException;
import javax.cache.integration.CompletionListenerFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.args.ClientPauseMode;

/** A server that is full, busy or flooded, and more callers than it can take at once. */
class PressureTest {
    private static final String THROW = "defaults.on-failure=throw";

    @RegisterExtension
    final Apps apps = new Apps();

    @Test
    void whatRedisEvictsIsNotServedFromNearby() {
        RedisServer redis = apps.own(RedisServer.start("--maxmemory", "6mb", "--maxmemory-policy", "allkeys-lru"));
        RedjayCache<String, String> cache = apps.cache(redis.uri(), THROW);
        Map<String, String> entries = numbered(10_000, "x".repeat(1000));

        // Each put evicts keys that this same connection is tracking.
        entries.forEach((key, value) -> {
            cache.get(key);
            cache.put(key, value);
        });
        apps.plain(redis, "k", jedis -> jedis.configSet("maxmemory", "0"));
        cache.fence();

        assertThat(Servers.stat(redis, "evicted_keys")).isGreaterThan(3000);
        assertThat(cache.getAll(entries.keySet()).keySet())
                .isNotEmpty()
                .isEqualTo(iterate(cache).keySet());
    }

    @Test
    void aFullServerStillAnswersReadsAndLoadsAreNotStored() {
        RedisServer redis = apps.own(RedisServer.start());
        SystemOfRecord database = new SystemOfRecord();
        database.rows.putAll(Map.of("stored", "row", "cold", "row"));
        Cache<String, String> cache = apps.cache(redis.uri(), database.readThrough());
        cache.put("stored", "cached");

        apps.plain(redis, "k", jedis -> jedis.configSet("maxmemory", "1"));

        assertThat(cache.get("stored")).isEqualTo("cached");
        assertThat(cache.get("cold")).isEqualTo("row");
        assertThat(iterate(cache)).containsOnlyKeys("stored");
        CompletionListenerFuture preloaded = new CompletionListenerFuture();
        cache.loadAll(Set.of("cold"), false, preloaded);
        assertThatThrownBy(preloaded::get).hasMessageContaining("OOM");
    }

    @Test
    void aDegradingCacheDeletesWhatAFullServerWillNotReplace() {
        RedisServer redis = apps.own(RedisServer.start());
        Cache<String, String> cache = apps.cache(redis.uri(), "defaults.on-failure=degrade");
        cache.put("k", "old");
        cache.get("k");
        apps.plain(redis, "k", jedis -> jedis.configSet("maxmemory", "1"));

        cache.put("k", "new");

        assertThat(cache.get("k")).isNull();
        await().until(() -> apps.ttl(redis, "k") == -2);
    }

    @Test
    void aFullTrackingTableLeavesNothingStale() {
        RedisServer redis = apps.own(RedisServer.start("--tracking-table-max-keys", "100"));
        RedjayCache<String, String> reader = apps.cache(redis.uri(), THROW);
        Cache<String, String> writer = apps.cache(redis.uri());
        Set<String> keys = numbered(3000, "").keySet();

        for (int round = 0; round < 5; round++) {
            Map<String, String> entries = numbered(3000, "round " + round);
            writer.putAll(entries);
            reader.fence();
            assertThat(reader.getAll(keys)).isEqualTo(entries);
            keys.forEach(reader::get);
        }

        await().until(() -> Servers.stat(redis, "tracking_total_keys") <= 100);
    }

    @Test
    void aStormOfInvalidationsLosesNoneAndDisturbsNoCall() throws Exception {
        RedisServer redis = apps.own(RedisServer.start());
        RedjayCache<String, String> reader = apps.cache(redis.uri(), THROW, "near-cache-memory=200MiB");
        Cache<String, String> writer = apps.cache(redis.uri());
        Set<String> keys = numbered(100_000, "").keySet();
        reader.getAll(keys);
        assertThat(Servers.stat(redis, "tracking_total_keys")).isGreaterThanOrEqualTo(100_000);
        Map<String, String> entries = numbered(100_000, "v");

        Future<?> storm = apps.start(() -> writer.putAll(entries));
        for (int i = 0; !storm.isDone(); i++) {
            writer.put("watched", "v" + i);
            reader.fence();
            assertThat(reader.get("watched")).isEqualTo("v" + i);
        }
        storm.get();
        reader.fence();

        assertThat(reader.getAll(keys).equals(entries)).isTrue();
    }

    @Test
    void callersWaitTheirTurnOnceAConnectionHasEnoughInFlight() throws Exception {
        RedisServer redis = apps.own(RedisServer.start());
        FaultProxy network = apps.own(FaultProxy.to(redis));
        Cache<String, byte[]> cache = apps.cache(network.uri(), new RedjayConfiguration<>(), THROW, "timeout=60s");
        byte[] megabyte = Entries.noise(1 << 20, 1);
        cache.put("first", megabyte);
        network.holdReplies();

        List<Future<?>> puts = IntStream.range(0, 60)
                .<Future<?>>mapToObj(i -> apps.start(() -> cache.put("k" + i, megabyte)))
                .toList();

        await().during(Duration.ofSeconds(1))
                .until(() -> Servers.calls(redis, "set"), sets -> sets >= 16 && sets <= 22);
        network.resume();
        for (Future<?> put : puts) {
            put.get();
        }
        assertThat(Servers.calls(redis, "set")).isEqualTo(61);
    }

    @Test
    void tenThousandVirtualThreadsShareAFewConnectionsAndThreads() throws Exception {
        RedisCluster redis = Servers.cluster();
        SystemOfRecord database = new SystemOfRecord();
        database.rows.put("cold", "row");
        Cache<String, String> cache = apps.cache(redis.uri(), database.readThrough(), THROW, "timeout=20s");
        ManagementFactory.getThreadMXBean().resetPeakThreadCount();
        int threads = ManagementFactory.getThreadMXBean().getThreadCount();
        ExecutorService virtual = Executors.newVirtualThreadPerTaskExecutor();

        List<Callable<Boolean>> callers = IntStream.range(0, 10_000)
                .<Callable<Boolean>>mapToObj(i -> () -> {
                    boolean loaded = "row".equals(cache.get("cold"));
                    cache.put("k" + i, "first");
                    return loaded
                            && cache.replace("k" + i, "first", "v" + i)
                            && cache.get("k" + i).equals("v" + i);
                })
                .toList();

        for (Future<Boolean> caller : virtual.invokeAll(callers)) {
            assertThat(caller.get()).isTrue();
        }
        assertThat(database.loads).hasSize(1);
        assertThat(ManagementFactory.getThreadMXBean().getPeakThreadCount() - threads)
                .isLessThan(40 + Runtime.getRuntime().availableProcessors());
        cache.clear();
    }

    @Test
    void aWriteWaitsOutABusyScriptAndIsAppliedOnce() throws Exception {
        RedisServer redis = apps.own(RedisServer.start("--busy-reply-threshold", "10"));
        Cache<String, String> cache = apps.cache(redis.uri(), THROW, "timeout=20s");
        cache.put("k", "first");
        Jedis operator = apps.own(redis.connect());
        Future<?> script = apps.start(() -> apps.plain(redis, "k", jedis -> jedis.eval("while true do end")));
        await().untilAsserted(() -> assertThatThrownBy(operator::ping).hasMessageContaining("BUSY"));

        Future<String> write = apps.start(() -> cache.getAndPut("k", "second"));
        await().during(Duration.ofMillis(200)).until(() -> !write.isDone());
        operator.scriptKill();

        assertThat(write.get()).isEqualTo("first");
        assertThat(cache.get("k")).isEqualTo("second");
        assertThatThrownBy(script::get).hasMessageContaining("killed");
    }

    @Test
    void aLongPauseOfWritesIsOneOutageInWhichNothingIsSent() {
        RedisServer redis = apps.own(RedisServer.start());
        Cache<String, String> cache = apps.cache(redis.uri(), "timeout=300ms");
        Jedis operator = apps.own(redis.connect());
        operator.clientPause(60_000, ClientPauseMode.WRITE);
        await().untilAsserted(() -> assertRefusedUnsent(() -> cache.put("k", "v")));

        await().during(Duration.ofSeconds(1))
                .atMost(Duration.ofSeconds(2))
                .untilAsserted(() -> assertRefusedUnsent(() -> cache.put("k", "v")));

        operator.clientUnpause();
        await().ignoreExceptionsInstanceOf(CacheException.class).until(() -> cache.putIfAbsent("other", "v"));
    }

    @Test
    void aClientThatOnlyMakesBulkCallsWaitsOnceForAFrozenPrimary() {
        RedisCluster redis = apps.own(RedisCluster.start(3, 0, "--cluster-node-timeout", "60000"));
        Cache<String, String> cache = apps.cache(redis.uri(), "defaults.near-cache.enabled=false", "max-staleness=0s");
        cache.putAll(numbered(100, "v"));
        redis.primaryOfSlot(0).freeze();
        assertThatThrownBy(() -> cache.putAll(numbered(100, "v"))).hasMessageContaining("may or may not");

        await().pollDelay(Duration.ofMillis(200))
                .atMost(Duration.ofSeconds(1))
                .untilAsserted(() -> assertRefusedUnsent(() -> cache.putAll(numbered(100, "v"))));
    }

    private static void assertRefusedUnsent(Runnable write) {
        assertThatThrownBy(write::run).hasMessageContaining("did not answer").hasMessageNotContaining("may or may not");
    }

    @Test
    void aReadWaitsForAServerThatIsLoadingItsData() throws Exception {
        RedisServer redis = apps.own(RedisServer.start(
                "--enable-debug-command",
                "yes",
                "--key-load-delay",
                "1000",
                "--loading-process-events-interval-bytes",
                "1024"));
        Cache<String, String> cache = apps.cache(redis.uri(), THROW, "timeout=20s");
        cache.putAll(numbered(700, "x".repeat(10)));
        Jedis operator = apps.own(redis.connect());
        Future<?> reload = apps.start(() ->
                apps.plain(redis, "k", jedis -> jedis.sendCommand(() -> "DEBUG".getBytes(UTF_8), "RELOAD")));
        await().pollInterval(Duration.ofMillis(5))
                .until(() -> operator.info("persistence").contains("\nloading:1"));

        assertThat(cache.get("k1")).isEqualTo("x".repeat(10) + 1);

        reload.get();
        assertThat(operator.info("errorstats")).contains("errorstat_LOADING");
    }
}
