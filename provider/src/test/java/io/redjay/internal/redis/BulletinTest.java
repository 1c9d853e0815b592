package io.redjay.internal.redis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.redjay.RedjayCache;
import io.redjay.harness.Apps;
import io.redjay.harness.Connected;
import io.redjay.harness.Entries;
import io.redjay.harness.Servers;
import io.redjay.testkit.RedisCluster;
import io.redjay.testkit.RedisServer;
import io.redjay.testkit.SlotMigration;
import java.time.Duration;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import redis.clients.jedis.Jedis;

/** Heartbeats where {@code CLUSTER NODES} is long. Scattered slots make it so with two nodes. */
class BulletinTest {
    private static final Duration BOUND = Duration.ofMillis(400);
    private static final String MAX_STALENESS = "max-staleness=400ms";
    private static final int LAST_SLOT = Slots.COUNT - 1;

    @AutoClose
    private static final RedisCluster REDIS = RedisCluster.start(2, 0, "--cluster-allow-reads-when-down", "yes");

    @RegisterExtension
    final Apps apps = new Apps();

    private final RedisServer primary = REDIS.primaryOfSlot(LAST_SLOT);

    @BeforeAll
    static void scatterSlots() {
        REDIS.moveSlots(IntStream.range(500, 750).map(i -> 2 * i).boxed().toList(), REDIS.primaryOfSlot(LAST_SLOT));
    }

    @Test
    void clientsShareOneDescriptionAndKeepTheirCopies() {
        Set<String> keys = Entries.numbered(30, "").keySet();
        List<RedjayCache<String, String>> clients = Stream.generate(() -> apps.cache(REDIS.uri(), MAX_STALENESS))
                .limit(8)
                .toList();
        clients.forEach(client -> client.getAll(keys));

        long began = System.nanoTime();
        long descriptions = calls("cluster|nodes");
        awaitReadings(100);
        descriptions = calls("cluster|nodes") - descriptions;

        long perPrimary = 2 + (System.nanoTime() - began) / BOUND.dividedBy(8).toNanos();
        assertThat(descriptions).isLessThanOrEqualTo(2 * perPrimary);
        await().until(() -> {
            long reads = Servers.reads(REDIS);
            clients.forEach(client -> client.getAll(keys));
            return Servers.reads(REDIS) == reads;
        });
    }

    @Test
    void anAbsenceEndsInTimeWhenItsSlotBeginsToMove() {
        RedjayCache<String, String> reader = apps.cache(REDIS.uri(), MAX_STALENESS);
        assertThat(reader.get("k")).isNull();
        awaitReadings(2);

        SlotMigration migration = apps.beginMoving(REDIS, "k");
        apps.cache(REDIS.uri()).put("k", "made on the target");

        long replacedBy = System.nanoTime();
        for (long began = replacedBy; reader.get("k") == null; began = System.nanoTime()) {
            assertThat(Duration.ofNanos(began - replacedBy)).isLessThan(BOUND);
        }
        migration.finish();
    }

    @Test
    void anOldBulletinProvesOnlyTheTimeAtWhichItWasPosted() throws Exception {
        Reader reader = new Reader();
        long postedBy = System.nanoTime();
        await().until(() -> System.nanoTime() - postedBy > BOUND.toNanos());

        assertThat(reader.beat().time() - postedBy).isNegative();
    }

    @Test
    void aPrimaryThatHasLostItsClusterProvesNothingWhateverItsBulletinSays() throws Exception {
        Reader reader = new Reader();
        onPrimary(jedis -> jedis.clusterDelSlots(LAST_SLOT - 1));
        try (Jedis jedis = primary.connect()) {
            await().until(() -> jedis.clusterInfo().contains("cluster_state:fail"));

            assertThat(reader.beat().slots().cardinality()).isZero();
        } finally {
            onPrimary(jedis -> jedis.clusterAddSlots(LAST_SLOT - 1));
            REDIS.awaitHealthy();
        }
    }

    @Test
    void aPrimaryThatTakesNoWritesIsAskedDirectly() throws Exception {
        Reader reader = new Reader();
        onPrimary(jedis -> jedis.configSet("min-replicas-to-write", "1"));
        try {
            long askedAt = System.nanoTime();
            Proof proof = reader.beat();

            assertThat(proof.time() - askedAt).isPositive();
            assertThat(proof.slots().get(LAST_SLOT)).isTrue();
        } finally {
            onPrimary(jedis -> jedis.configSet("min-replicas-to-write", "0"));
        }
    }

    @Test
    void aBulletinWhoseSlotHasMovedIsPostedElsewhere() throws Exception {
        Reader reader = new Reader();
        Servers.beginMoving(REDIS, LAST_SLOT).finish();
        try {
            assertThat(reader.beat().slots().get(LAST_SLOT)).isFalse();
            assertThat(reader.beat().slots().get(LAST_SLOT)).isFalse();
            assertThat(Servers.keys(primary, apps.prefix() + "*")).hasSize(1);
        } finally {
            REDIS.moveSlot(LAST_SLOT, primary);
        }
    }

    private static void awaitReadings(int more) {
        long readings = calls("getex");
        await().until(() -> calls("getex") >= readings + more);
    }

    // Server by server, since the testkit finds a cluster's primaries with CLUSTER NODES.
    private static long calls(String command) {
        return REDIS.servers().stream()
                .mapToLong(server -> Servers.calls(server, command))
                .sum();
    }

    private void onPrimary(Consumer<Jedis> command) {
        try (Jedis jedis = primary.connect()) {
            command.accept(jedis);
        }
    }

    private record Proof(long time, BitSet slots) {}

    /** Has posted a bulletin, and takes it however old it is. */
    private final class Reader {
        private final Router router = apps.own(Connected.to(REDIS.uri())).router();
        private final Connection connection = router.owner(LAST_SLOT).connection(Lane.TRACKED);
        private final Bulletin bulletin = new Bulletin(apps.prefix(), Duration.ofHours(1));

        Reader() throws Exception {
            beat();
            beat();
            assertThat(Servers.keys(primary, apps.prefix() + "*")).hasSize(1);
        }

        Proof beat() throws Exception {
            CompletableFuture<Proof> proof = new CompletableFuture<>();
            Heartbeat direct = new Heartbeat(connection, bulletin) {
                @Override
                protected void proven(long time, BitSet slots) {
                    proof.complete(new Proof(time, slots));
                }

                @Override
                protected void refused(ErrorReply error) {
                    proof.completeExceptionally(new AssertionError(error.message()));
                }
            };
            router.submit(bulletin.readOr(direct, connection));
            return proof.get(10, TimeUnit.SECONDS);
        }
    }
}
