package io.redjay;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.redjay.harness.Apps;
import io.redjay.harness.Servers;
import io.redjay.testkit.RedisCluster;
import io.redjay.testkit.RedisServer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.cache.Cache;
import javax.cache.CacheException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/**
 * A cluster that changes under three applications: one that makes only bulk calls, one that has only near hits, and one
 * that only listens. The last two send no command that could be redirected, so they must find out by themselves.
 */
class TopologyChangeTest {
    private static final Duration MAX_STALENESS = Duration.ofMillis(300);
    private static final Set<String> HELD_KEYS = keys("held");
    private static final Set<String> BULK_KEYS = keys("bulk");

    @AutoClose
    private static final RedisCluster REDIS = RedisCluster.start(3, 1, "--cluster-node-timeout", "2000");

    /** Redis spaces out the elections of one shard, so each test takes the next. */
    private static final AtomicInteger TESTS = new AtomicInteger();

    @RegisterExtension
    final Apps apps = new Apps();

    private final Queue<String> bulkTroubles = new ConcurrentLinkedQueue<>();
    private final AtomicInteger bulkRounds = new AtomicInteger();
    private volatile boolean bulkCallsEnd;
    private Future<?> bulkCalls;
    private Cache<String, String> hitting;
    private Recorder listener;
    private RedisServer primary;

    @BeforeEach
    void startApplications() {
        REDIS.awaitHealthy();
        primary = REDIS.primaryOfSlot(TESTS.getAndIncrement() % 3 * 5_461 + 2_000);
        listener = Recorder.listenTo(apps.cache(REDIS.uri()), false);
        apps.cache(REDIS.uri()).putAll(entries(HELD_KEYS, "before"));
        hitting = apps.cache(REDIS.uri(), "max-staleness=" + MAX_STALENESS.toMillis() + "ms");
        awaitNearHitsOf("before");

        Cache<String, String> bulk =
                apps.cache(REDIS.uri(), "defaults.on-failure=throw", "defaults.near-cache.enabled=false");
        bulkCalls = apps.start(() -> makeBulkCalls(bulk));
        awaitBulkRounds();
    }

    @AfterEach
    void endBulkCalls() throws Exception {
        bulkCallsEnd = true;
        if (bulkCalls != null) {
            bulkCalls.get();
        }
    }

    @Test
    void aReplicaReplacesAKilledPrimary() throws Exception {
        primary.kill();
        try {
            REDIS.awaitHealthy();

            assertAllRecover();
            assertThat(bulkTroubles).isNotEmpty();
        } finally {
            primary.restart();
        }
    }

    @Test
    void aPlannedFailoverGivesNoError() throws Exception {
        REDIS.failOver(primary);

        assertAllRecover();
        assertThat(bulkTroubles).isEmpty();
    }

    @Test
    void addingAndRemovingAShardGivesNoError() throws Exception {
        RedisServer added = REDIS.addPrimary();
        List<Integer> slots = List.of(HELD_KEYS, BULK_KEYS).stream()
                .flatMap(Set::stream)
                .map(key -> RedisCluster.slotOf(apps.redisKey(key).getBytes(UTF_8)))
                .toList();
        REDIS.moveSlots(slots, added);
        assertOldValuesEndInTime("on the new shard");
        awaitBulkRounds();

        REDIS.moveSlots(slots, primary);
        awaitBulkRounds();
        REDIS.removeShard(added);

        assertAllRecover();
        assertThat(bulkTroubles).isEmpty();
    }

    @Test
    void aPrimaryRestartsEmpty() throws Exception {
        primary.restart();
        REDIS.awaitHealthy();

        // No push says that these are gone.
        await().until(() -> HELD_KEYS.stream().map(hitting::get).anyMatch(Objects::isNull));
        assertAllRecover();
    }

    @Test
    void aLostScriptCacheGivesNoError() throws Exception {
        long sentInFull = Servers.calls(REDIS, "eval");
        REDIS.servers().forEach(RedisServer::flushScripts);
        awaitBulkRounds();

        assertThat(Servers.calls(REDIS, "eval")).isGreaterThan(sentInFull);
        assertAllRecover();
        assertThat(bulkTroubles).isEmpty();
    }

    private void makeBulkCalls(Cache<String, String> cache) {
        for (int round = 0; !bulkCallsEnd; round++) {
            Map<String, String> written = entries(BULK_KEYS, "round " + round);
            try {
                cache.putAll(written);
                if (cache.getAll(BULK_KEYS).equals(written)) {
                    bulkRounds.incrementAndGet();
                } else {
                    bulkTroubles.add("lost a write of round " + round);
                }
            } catch (CacheException e) {
                bulkTroubles.add(e.getMessage());
            }
            // Leaves the servers some of the processor.
            LockSupport.parkNanos(5_000_000);
        }
    }

    private void assertAllRecover() throws Exception {
        awaitBulkRounds();
        endBulkCalls();

        assertOldValuesEndInTime("after");
        awaitNearHitsOf("after");

        // The lease is alive now, so only a push can end these copies.
        Cache<String, String> writer = apps.cache(REDIS.uri());
        writer.putAll(entries(HELD_KEYS, "pushed"));
        await().until(() -> HELD_KEYS.stream().map(hitting::get).allMatch("pushed"::equals));

        await().untilAsserted(() -> {
            writer.putAll(entries(HELD_KEYS, "pushed"));
            assertThat(HELD_KEYS).allMatch(key -> listener.heard.contains("UPDATED " + key + " pushed>pushed"));
        });
    }

    private void assertOldValuesEndInTime(String value) {
        apps.cache(REDIS.uri()).putAll(entries(HELD_KEYS, value));
        long deadline = System.nanoTime() + MAX_STALENESS.toNanos();
        await().pollInterval(Duration.ofMillis(10)).until(() -> {
            boolean late = System.nanoTime() - deadline > 0;
            List<String> seen = HELD_KEYS.stream().map(hitting::get).toList();
            assertThat(seen).allMatch(one -> !late || one == null || one.equals(value), "new, or a miss");
            return seen.stream().allMatch(value::equals);
        });
    }

    private void awaitNearHitsOf(String value) {
        await().until(() -> {
            long reads = Servers.reads(REDIS);
            return HELD_KEYS.stream().map(hitting::get).allMatch(value::equals) && Servers.reads(REDIS) == reads;
        });
    }

    /** Two, since one may have begun already. */
    private void awaitBulkRounds() {
        int done = bulkRounds.get();
        await().until(() -> bulkRounds.get() >= done + 2);
    }

    /** Enough that each primary has some. */
    private static Set<String> keys(String stem) {
        return IntStream.range(0, 40).mapToObj(i -> stem + i).collect(Collectors.toSet());
    }

    private static Map<String, String> entries(Set<String> keys, String value) {
        return keys.stream().collect(Collectors.toMap(key -> key, key -> value));
    }
}
