package io.redjay.hibernate;

import static io.redjay.hibernate.App.nameOf;
import static io.redjay.hibernate.App.queriedNameOf;
import static io.redjay.hibernate.Fleet.assertAllRead;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.redjay.testkit.RedisCluster;
import io.redjay.testkit.RedisServer;
import io.redjay.testkit.SlotMigration;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import org.hibernate.engine.spi.SharedSessionContractImplementor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import redis.clients.jedis.Jedis;

/** Redis forgets a change, or a part of one. */
class LostStateTest {
    @RegisterExtension
    final Fleet fleet = new Fleet();

    private final long id = Backends.newRow("Item", "old");

    @Test
    void aTableWhoseKeyWasEvictedCountsAsChanged() {
        assertAllRead("old", queriedNameOf("Item", id), fleet.a(), fleet.b());
        fleet.b().rename(id, "new");

        Backends.lose(Backends.CLUSTER, "*/tables:*");

        assertAllRead("new", queriedNameOf("Item", id), fleet.a(), fleet.b());
    }

    @Test
    void aBucketThatWasEvictedBringsNoEntryBack() {
        assertAllRead("old", nameOf(id), fleet.a(), fleet.b());
        fleet.b().execute("update Item set name = 'new' where id = " + id);

        Backends.lose(Backends.CLUSTER, "*Item:*#bucket");

        assertAllRead("new", nameOf(id), fleet.a(), fleet.b());
    }

    @Test
    void aRestartFromAnOldSnapshot() {
        RedisServer redis = fleet.own(RedisServer.start());
        App a = fleet.start(redis.uri());
        App b = fleet.start(redis.uri());
        warmBoth(a, b);
        try (Jedis jedis = redis.connect()) {
            jedis.save();
        }
        b.rename(id, "new");

        redis.kill();
        redis.restartWithData();

        assertThat(Backends.keys(redis, Backends.entryOf(Model.Item.class, id))).hasSize(1);
        assertAllRead("new", nameOf(id), a, b);
        assertAllRead("new", queriedNameOf("Item", id), a, b);
    }

    /** There and back, so that not even the server's identity has changed. */
    @Test
    void aFailoverThatLosesAWrite() {
        RedisServer first = fleet.own(RedisServer.start());
        RedisServer second = fleet.own(RedisServer.start());
        App a = fleet.start(first.uri());
        App b = fleet.start(first.uri());
        warmBoth(a, b);
        copy(first, second);
        b.rename(id, "new");

        copy(second, first);

        assertThat(Backends.keys(first, Backends.entryOf(Model.Item.class, id))).hasSize(1);
        assertAllRead("new", nameOf(id), a, b);
        assertAllRead("new", queriedNameOf("Item", id), a, b);
    }

    @Test
    void anEntryFromAPrimaryWhoseClockRanAheadIsNotBelieved() {
        RedisServer redis = fleet.own(RedisServer.start());
        App app = fleet.start(redis.uri());
        app.warm(nameOf(id));
        byte[] key = Backends.keys(redis, Backends.entryOf(Model.Item.class, id))
                .get(0)
                .getBytes(UTF_8);
        try (Jedis jedis = redis.connect()) {
            ByteBuffer entry = ByteBuffer.wrap(jedis.get(key));
            jedis.set(key, entry.putLong(17, entry.getLong(17) + 3_600_000_000L).array());
            jedis.save();
        }
        app.rename(id, "new");

        redis.kill();
        redis.restartWithData();

        assertAllRead("new", nameOf(id), app);
    }

    @ParameterizedTest
    @ValueSource(longs = {0, Long.MAX_VALUE})
    void theClockOfTheJvmThatChangesATableHasNoSay(long itsTime) {
        assertAllRead("old", queriedNameOf("Item", id), fleet.a(), fleet.b());
        Backends.sql("update Item set name = 'new' where id = " + id);

        fleet.b().write(session -> {
            SharedSessionContractImplementor inner = session.unwrap(SharedSessionContractImplementor.class);
            inner.getFactory().getCache().getTimestampsCache().getRegion().putIntoCache("Item", itsTime, inner);
        });

        assertAllRead("new", queriedNameOf("Item", id), fleet.a(), fleet.b());
    }

    @Test
    void bytesThatCannotBeReadAreAMissAndThenReplaced() {
        fleet.a().warm(nameOf(id));
        String name = Backends.keys(Backends.CLUSTER, Backends.entryOf(Model.Item.class, id))
                .get(0);
        try (Jedis jedis = Backends.CLUSTER.primaryOf(name).connect()) {
            jedis.set(name.getBytes(UTF_8), Arrays.copyOf(jedis.get(name.getBytes(UTF_8)), 30));
        }

        assertAllRead("old", nameOf(id), fleet.a(), fleet.b());
    }

    @ParameterizedTest
    @ValueSource(strings = {"nothing", "entry", "#bucket", "#ledger", "everything"})
    void commitsGoOnAndCountWhileASlotMigrates(String moved) {
        RedisCluster cluster = Backends.CLUSTER;
        App a = fleet.a();
        App b = fleet.b();
        assertAllRead("old", nameOf(id), a, b);
        String entry =
                Backends.keys(cluster, Backends.entryOf(Model.Item.class, id)).get(0);
        RedisServer source = cluster.primaryOf(entry);
        RedisServer target = cluster.primaries().stream()
                .filter(primary -> primary != source)
                .findFirst()
                .orElseThrow();
        SlotMigration migration = cluster.beginMigration(RedisCluster.slotOf(entry.getBytes(UTF_8)), target);
        try {
            switch (moved) {
                case "nothing" -> {}
                case "entry" -> migration.moveKeys(entry.getBytes(UTF_8));
                case "everything" -> migration.moveKeys();
                default -> migration.moveKeys((entry.substring(0, entry.indexOf('}') + 1) + moved).getBytes(UTF_8));
            }
            for (String name : List.of("new", "newer")) {
                b.rename(id, name);
                assertThat(List.of(a.read(nameOf(id)), b.read(nameOf(id)), a.read(nameOf(id))))
                        .containsOnly(name);
            }
        } finally {
            migration.finish();
        }

        assertAllRead("newer", nameOf(id), a, b);
    }

    private void warmBoth(App a, App b) {
        assertAllRead("old", nameOf(id), a, b);
        assertAllRead("old", queriedNameOf("Item", id), a, b);
    }

    private static void copy(RedisServer from, RedisServer to) {
        try (Jedis replica = to.connect()) {
            replica.replicaof(from.host(), from.port());
            await().pollInterval(Duration.ofMillis(10))
                    .until(() -> replica.info("replication").contains("master_link_status:up"));
            replica.replicaofNoOne();
        }
    }
}
