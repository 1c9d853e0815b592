package io.redjay;

import static io.redjay.harness.Entries.noise;
import static io.redjay.harness.Entries.numbered;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.redjay.harness.Apps;
import io.redjay.harness.Gate;
import io.redjay.harness.OnClusterAndSingleServer;
import io.redjay.harness.Servers;
import io.redjay.spi.ValueCodec;
import io.redjay.testkit.FaultProxy;
import io.redjay.testkit.RedisDeployment;
import io.redjay.testkit.RedisServer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.cache.Cache;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What is served nearby while Redis is healthy. */
class NearCacheTest {
    private static final String PATIENT = "max-staleness=1m";

    @RegisterExtension
    final Apps apps = new Apps();

    @OnClusterAndSingleServer
    void valuesAndAbsencesAreReadFromRedisOnce(RedisDeployment redis) {
        Cache<String, String> cache = apps.cache(redis.uri(), PATIENT);
        cache.put("k", "v");
        assertThat(cache.getAll(Set.of("k", "absent"))).isEqualTo(Map.of("k", "v"));
        long reads = Servers.reads(redis);

        assertThat(cache.get("k")).isEqualTo("v");
        assertThat(cache.get("absent")).isNull();
        assertThat(cache.containsKey("k")).isTrue();
        assertThat(cache.containsKey("absent")).isFalse();
        assertThat(cache.getAll(Set.of("k", "absent"))).isEqualTo(Map.of("k", "v"));

        assertThat(Servers.reads(redis)).isEqualTo(reads);
    }

    @OnClusterAndSingleServer
    void aWriteKeepsAKeyThatIsHeldNearby(RedisDeployment redis) {
        Cache<String, String> cache = apps.cache(redis.uri(), PATIENT);
        assertThat(cache.get("k")).isNull();

        cache.put("k", "by a command");
        assertLocal(redis, cache, "by a command");
        cache.replace("k", "by a script");
        assertLocal(redis, cache, "by a script");
        cache.remove("k");
        assertLocal(redis, cache, null);

        apps.cache(redis.uri()).put("k", "by another");
        await().until(() -> "by another".equals(cache.get("k")));
    }

    @Test
    void aKeyThatIsOnlyWrittenIsLetGo() {
        RedisServer redis = Servers.single();
        RedjayCache<String, String> cache = apps.cache(redis.uri(), PATIENT);
        assertThat(cache.get("k")).isNull();
        cache.put("k", "kept, and never read");
        long reads = Servers.reads(redis);

        cache.put("k", "not read back");

        assertThat(Servers.reads(redis)).isEqualTo(reads);
        assertThat(cache.get("k")).isEqualTo("not read back");
    }

    @Test
    void otherWritesAreNeitherKeptNorTracked() {
        RedisServer redis = apps.own(RedisServer.start());
        Cache<String, String> cache = apps.cache(redis.uri());

        cache.putAll(numbered(1000, "v"));
        numbered(100, "w").forEach(cache::getAndPut);
        numbered(100, "x").forEach(cache::put);

        // The one key says whether anyone listens.
        assertThat(Servers.stat(redis, "tracking_total_keys")).isEqualTo(1);
    }

    @OnClusterAndSingleServer
    void changesBehindRedjaysBackArrive(RedisDeployment redis) {
        Cache<String, String> cache = apps.cache(redis.uri(), PATIENT);
        cache.putAll(Map.of("deleted", "v", "flushed", "v"));
        assertThat(cache.getAll(Set.of("deleted", "flushed"))).hasSize(2);

        apps.plain(redis, "deleted", jedis -> jedis.del(apps.redisKey("deleted")));
        await().until(() -> cache.get("deleted") == null);

        redis.flushAll();
        await().until(() -> cache.get("flushed") == null);
    }

    @Test
    void aFirstReadThatRacesWithAWriteLeavesNothingStale() throws Exception {
        int lanes = 4;
        int racesPerLane = 25_000;
        RedjayCache<String, String> reader = apps.cache(Servers.cluster().uri(), PATIENT, "near-cache-memory=200MiB");
        Cache<String, String> writer = apps.cache(Servers.cluster().uri());
        Map<String, String> old = numbered(lanes * racesPerLane, "old");
        writer.putAll(old);
        List<CyclicBarrier> starts =
                Stream.generate(() -> new CyclicBarrier(2)).limit(lanes).toList();
        AtomicInteger readFirst = new AtomicInteger();

        apps.inParallel(2 * lanes, thread -> {
            int lane = thread / 2;
            for (int i = lane * racesPerLane; i < (lane + 1) * racesPerLane; i++) {
                meet(starts.get(lane));
                if (thread % 2 == 0) {
                    writer.put("k" + i, "new" + i);
                } else if (reader.get("k" + i).startsWith("old")) {
                    readFirst.incrementAndGet();
                }
            }
        });
        reader.fence();

        assertThat(reader.getAll(old.keySet()).values().stream().filter(value -> value.startsWith("old")))
                .isEmpty();
        assertThat(readFirst.get()).as("races that the read won").isBetween(1000, old.size() - 1000);
        writer.clear();
    }

    @Test
    void aValueThatIsReplacedWhileItIsDecodedIsNotKept() throws Exception {
        Gate decoding = new Gate();
        RedjayCache<String, String> reader =
                apps.cache(Servers.single().uri(), Apps.strings().setValueCodec(codec(decoding::pass)), PATIENT);
        Cache<String, String> writer =
                apps.cache(Servers.single().uri(), Apps.strings().setValueCodec(codec(() -> {})));
        writer.put("k", "old");

        Future<String> slowRead = apps.start(() -> reader.get("k"));
        decoding.awaitArrival();
        writer.put("k", "new");
        reader.fence();
        decoding.open();

        assertThat(slowRead.get()).isEqualTo("old");
        assertThat(reader.get("k")).isEqualTo("new");
    }

    @ParameterizedTest
    @ValueSource(ints = {8, 40_000})
    void aWriterReadsItsOwnWritesWhileOthersFill(int size) throws Exception {
        Cache<String, byte[]> cache = apps.cache(Servers.cluster().uri(), new RedjayConfiguration<String, byte[]>());
        AtomicBoolean done = new AtomicBoolean();

        apps.inParallel(3, thread -> {
            if (thread > 0) {
                while (!done.get()) {
                    cache.containsKey("k");
                    LockSupport.parkNanos(10_000);
                }
                return;
            }
            try {
                for (int i = 0; i < 2000; i++) {
                    byte[] value = noise(size, i);
                    cache.put("k", value);
                    assertThat(cache.get("k")).isEqualTo(value);
                }
            } finally {
                done.set(true);
            }
        });
    }

    @Test
    void whenAClearReturnsNoCopyIsLeftThoughItsPushesAreLate() {
        RedisServer redis = Servers.single();
        RedjayCache<String, String> cache = apps.cache(redis.uri(), PATIENT);
        Map<String, String> entries = numbered(2000, "v");
        for (int round = 0; round < 20; round++) {
            cache.putAll(entries);
            assertThat(cache.getAll(entries.keySet())).isEqualTo(entries);

            cache.clear();

            assertThat(cache.metrics().nearEntries()).isZero();
        }
    }

    @Test
    void aFenceWaitsForAPushThatIsOnItsWay() {
        FaultProxy network = apps.own(FaultProxy.to(Servers.single()));
        RedjayCache<String, String> reader = apps.cache(network.uri(), PATIENT, "timeout=30s");
        Cache<String, String> writer = apps.cache(Servers.single().uri());
        writer.put("k", "old");
        assertThat(reader.get("k")).isEqualTo("old");

        network.holdReplies();
        writer.put("k", "new");
        assertThat(reader.get("k")).isEqualTo("old");
        network.delay(Duration.ofMillis(100));
        network.resume();
        reader.fence();

        assertThat(reader.get("k")).isEqualTo("new");
    }

    @Test
    void afterAFenceNoReplacedValueIsServed() {
        RedjayCache<String, String> reader = apps.cache(Servers.cluster().uri(), PATIENT);
        Cache<String, String> writer = apps.cache(Servers.cluster().uri());

        for (int i = 0; i < 2000; i++) {
            writer.put("k" + i % 10, "v" + i);
            reader.fence();
            assertThat(reader.get("k" + i % 10)).isEqualTo("v" + i);
        }
    }

    @Test
    void withoutAnyStalenessEveryReadAsksRedis() {
        Cache<String, String> cache = apps.cache(Servers.single().uri(), "max-staleness=0s");
        cache.put("k", "v");
        long reads = Servers.reads(Servers.single());

        for (int i = 0; i < 10; i++) {
            assertThat(cache.get("k")).isEqualTo("v");
        }

        assertThat(Servers.reads(Servers.single())).isEqualTo(reads + 10);
    }

    @Test
    void noCallerChangesWhatAnotherSees() {
        Cache<List<String>, List<String>> cache =
                apps.cache(Servers.single().uri(), new RedjayConfiguration<List<String>, List<String>>(), PATIENT);
        List<String> key = new ArrayList<>(List.of("key"));
        List<String> value = new ArrayList<>(List.of("value"));
        cache.put(key, value);

        value.add("changed after the put");
        cache.get(key).add("changed after a miss");
        cache.get(key).add("changed after a hit");
        key.add("changed");

        assertThat(cache.get(List.of("key"))).containsExactly("value");
        assertThat(cache.get(key)).isNull();
    }

    @Test
    void aCacheKeepsNoMoreThanItsEntryLimit() {
        RedisServer redis = Servers.single();
        Cache<String, String> cache = apps.cache(redis.uri(), Apps.strings().setNearCacheMaxEntries(50), PATIENT);
        Map<String, String> entries = numbered(500, "v");
        cache.putAll(entries);
        cache.getAll(entries.keySet());
        long reads = Servers.reads(redis);

        assertThat(cache.getAll(entries.keySet())).isEqualTo(entries);

        assertThat(Servers.reads(redis) - reads).isEqualTo(450);
    }

    @Test
    void keysThatAreOftenReadOutlastAFloodOfOthers() {
        RedisServer redis = Servers.single();
        Cache<String, String> cache = apps.cache(redis.uri(), PATIENT, "near-cache-memory=400KiB");
        Set<String> hot = numbered(100, "").keySet();

        for (int round = 0; round < 100; round++) {
            cache.getAll(hot);
            int base = round * 200;
            cache.getAll(
                    IntStream.range(base, base + 200).mapToObj(i -> "once" + i).collect(Collectors.toSet()));
        }
        long reads = Servers.reads(redis);
        cache.getAll(hot);

        assertThat(Servers.reads(redis) - reads).isLessThan(20);
    }

    @Test
    void aFloodOfKeysThatAreReadOnceIsMostlyNotTrackedYetNewFavouritesGetIn() {
        RedisServer redis = apps.own(RedisServer.start());
        RedjayCache<String, String> cache = apps.cache(redis.uri(), PATIENT, "near-cache-memory=100KiB");

        IntStream.range(0, 10_000).forEach(i -> cache.get("once" + i));

        assertThat(Servers.stat(redis, "tracking_total_keys")).isLessThan(5000);
        await().pollInterval(Duration.ofMillis(1)).untilAsserted(() -> assertLocal(redis, cache, null));
    }

    @Test
    void whileThereIsRoomEveryMissIsKept() {
        RedjayCache<String, String> cache = apps.cache(Servers.single().uri(), PATIENT);

        IntStream.range(0, 3000).forEach(i -> cache.get("once" + i));

        assertThat(cache.metrics().nearEntries()).isEqualTo(3000);
    }

    @Test
    void aServerThatRefusesTrackingIsUsedWithoutTheNearCache() {
        RedisServer redis = apps.own(RedisServer.start());
        apps.plain(redis, "k", jedis -> jedis.aclSetUser("default", "-client|tracking"));
        Cache<String, String> reader = apps.cache(redis.uri());
        Cache<String, String> writer = apps.cache(redis.uri());

        for (int i = 0; i < 10; i++) {
            writer.put("k", "v" + i);
            assertThat(reader.get("k")).isEqualTo("v" + i);
        }
    }

    private static void assertLocal(RedisDeployment redis, Cache<String, String> cache, String expected) {
        long reads = Servers.reads(redis);
        assertThat(cache.get("k")).isEqualTo(expected);
        assertThat(Servers.reads(redis)).isEqualTo(reads);
    }

    private static void meet(CyclicBarrier barrier) {
        try {
            barrier.await(30, TimeUnit.SECONDS);
        } catch (Exception e) {
            throw new AssertionError(e);
        }
    }

    private static ValueCodec<String> codec(Runnable onDecode) {
        return new ValueCodec<>() {
            @Override
            public byte[] encode(String value) {
                return value.getBytes(UTF_8);
            }

            @Override
            public String decode(byte[] bytes) {
                onDecode.run();
                return new String(bytes, UTF_8);
            }
        };
    }
}
