package io.redjay;

import static io.redjay.harness.Entries.numbered;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.redjay.harness.Apps;
import io.redjay.harness.Servers;
import io.redjay.testkit.FaultProxy;
import io.redjay.testkit.RedisCluster;
import io.redjay.testkit.RedisServer;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import javax.cache.Cache;
import javax.cache.CacheManager;
import javax.management.MBeanAttributeInfo;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import redis.clients.jedis.Jedis;

/** What a cache and its manager tell of themselves, with default settings. */
class MetricsTest {
    @RegisterExtension
    final Apps apps = new Apps();

    private final RedisServer redis = Servers.single();

    @Test
    void eachKindOfReadAndWriteIsCounted() {
        RedjayCache<String, String> cache = apps.cache(redis.uri(), "max-staleness=1h");
        cache.putAll(Map.of("a", "v", "b", "v"));
        cache.get("a");
        cache.getAll(Set.of("a", "b"));
        cache.async().get("a").join();
        cache.get("loaded", key -> "v");
        cache.lookup("filled").fill("v");
        assertThatThrownBy(() -> cache.get("failed", key -> key.substring(99)))
                .isInstanceOf(IndexOutOfBoundsException.class);
        cache.remove("b");

        assertThat(cache.metrics())
                .extracting("nearHits", "remoteHits", "misses", "puts", "removals", "loads", "loadFailures")
                .containsExactly(2L, 2L, 3L, 2L, 1L, 3L, 1L);
        assertThat(cache.metrics().loadTime()).isPositive();
    }

    @Test
    void nearCopiesAreCountedAsTheyComeAndGo() {
        RedjayCache<String, String> cache = apps.cache(redis.uri(), "defaults.near-cache.max-entries=10");
        Cache<String, String> other = apps.cache(redis.uri());
        other.putAll(numbered(15, "v"));

        cache.getAll(numbered(15, "").keySet());
        assertThat(cache.metrics()).extracting("nearEntries", "evictions").containsExactly(10L, 5L);
        assertThat(cache.metrics().nearBytes())
                .isBetween(3000L, 6000L)
                .isEqualTo(managerOf(cache).metrics().nearBytes());

        other.clear();
        cache.fence();
        assertThat(cache.metrics())
                .extracting("nearEntries", "nearBytes", "invalidations")
                .containsExactly(0L, 0L, 10L);
    }

    @Test
    void noHitIsLostAmongManyThreads() throws Exception {
        RedjayCache<String, String> cache = apps.cache(redis.uri());
        cache.put("k", "v");

        apps.inParallel(600, thread -> IntStream.range(0, 2000).forEach(i -> cache.get("k")));

        assertThat(cache.metrics().hits()).isEqualTo(600 * 2000);
    }

    @Test
    void anIdleManagerShowsWhichPrimaryIsDownAndForHowLong() {
        RedisCluster cluster = apps.own(RedisCluster.start(3));
        RedjayCacheManager manager = apps.manager(cluster.uri()).unwrap(RedjayCacheManager.class);
        assertThat(manager.metrics().available()).isTrue();
        assertThat(manager.metrics().outageTime()).isZero();
        assertThat(manager.metrics().description()).contains("a cluster of", apps.prefix(), "MiB");
        RedisServer victim = cluster.primaries().get(2);

        victim.kill();

        await().until(() -> manager.metrics().outageTime().toMillis() > 100);
        assertThat(manager.metrics().available()).isFalse();
        assertThat(manager.metrics().primaries())
                .hasSize(3)
                .containsEntry(victim.host() + ":" + victim.port(), false)
                .containsValue(true);
    }

    @Test
    void theLatencyIsThatOfTheNetwork() {
        FaultProxy network = apps.own(FaultProxy.to(redis));
        network.delay(Duration.ofMillis(10));
        RedjayCache<String, String> cache = apps.cache(network.uri());

        numbered(10, "v").forEach(cache::put);

        ManagerMetrics metrics = managerOf(cache).metrics();
        assertThat(metrics.roundTrips()).isGreaterThanOrEqualTo(10);
        assertThat(metrics.roundTripTime()).isGreaterThanOrEqualTo(Duration.ofMillis(200));
        assertThat(metrics.medianLatency()).isBetween(Duration.ofMillis(20), metrics.p99Latency());
        assertThat(metrics.p99Latency()).isLessThan(metrics.roundTripTime());
    }

    @Test
    void connectionsBearTheKeyPrefixAsFarAsRedisAllows() {
        apps.cache(redis.uri(), "key-prefix=größe 1\n").get("k");

        try (Jedis jedis = redis.connect()) {
            assertThat(jedis.clientList()).contains("name=redjay:gr__e_1", ":tracked ");
        }
    }

    @Test
    void jmxShowsEveryAttributeUntilTheManagerIsClosed() throws Exception {
        FaultProxy network = apps.own(FaultProxy.to(redis));
        CacheManager manager = apps.manager(network.uri());
        manager.createCache("odd,name=*", Apps.strings()).get("k");
        MBeanServer server = ManagementFactory.getPlatformMBeanServer();
        ObjectName ours = new ObjectName("io.redjay:CacheManager=*." + network.port() + ",*");

        Map<String, Object> shown = new HashMap<>();
        for (ObjectName bean : server.queryNames(ours, null)) {
            for (MBeanAttributeInfo attribute : server.getMBeanInfo(bean).getAttributes()) {
                shown.put(attribute.getName(), server.getAttribute(bean, attribute.getName()));
            }
        }

        assertThat(shown)
                .containsEntry("Misses", 1L)
                .containsEntry("Available", true)
                .containsEntry("OutageTimeMillis", 0.0);
        manager.close();
        assertThat(server.queryNames(ours, null)).isEmpty();
    }

    @Test
    void metersFollowTheCachesAndAreAllInTheManual() throws IOException {
        CacheManager manager = apps.manager(redis.uri());
        Cache<String, String> early = manager.createCache("early", Apps.strings());
        MeterRegistry registry = new SimpleMeterRegistry();
        new RedjayMeters(manager, Tags.of("app", "shop")).bindTo(registry);

        manager.createCache("late", Apps.strings()).get("k");
        assertThat(registry.get("redjay.cache.gets")
                        .tags("app", "shop", "cache", "late", "result", "miss")
                        .functionCounter()
                        .count())
                .isEqualTo(1);
        assertThat(registry.get("redjay.available").gauge().value()).isEqualTo(1);
        String manual = Files.readString(Path.of("../docs/operations.md"));
        assertThat(registry.getMeters()).allSatisfy(meter -> {
            assertThat(manual).contains("`" + meter.getId().getName() + "`");
            assertThat(meter.measure()).allMatch(measurement -> measurement.getValue() >= 0);
        });

        early.close();
        assertThat(registry.find("redjay.cache.gets").meters()).hasSize(3);
        manager.createCache("early", Apps.strings()).put("k", "v");
        assertThat(registry.get("redjay.cache.puts")
                        .tag("cache", "early")
                        .functionCounter()
                        .count())
                .isEqualTo(1);
        manager.close();
        assertThat(registry.getMeters()).isEmpty();
    }

    private static RedjayCacheManager managerOf(Cache<?, ?> cache) {
        return cache.getCacheManager().unwrap(RedjayCacheManager.class);
    }
}
