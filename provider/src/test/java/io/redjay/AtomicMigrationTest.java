package io.redjay;

import static io.redjay.harness.Entries.iterate;
import static io.redjay.harness.Entries.numbered;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.redjay.harness.Apps;
import io.redjay.harness.Servers;
import io.redjay.testkit.RedisCluster;
import io.redjay.testkit.RedisServer;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.cache.Cache;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.Protocol;

/** Redis 8.4 and Valkey 9 can move whole slots at once, with no {@code ASK} and no mark in {@code CLUSTER NODES}. */
class AtomicMigrationTest {
    @RegisterExtension
    final Apps apps = new Apps();

    @Test
    void copiesCountersAndAClearFollowSlotsThatMoveAtOnce() throws Exception {
        RedisCluster redis = apps.own(RedisCluster.start(2));
        RedisServer source = redis.primaryOfSlot(0);
        RedisServer target = redis.primaryOfSlot(Protocol.CLUSTER_HASHSLOTS - 1);
        assumeTrue(knows(source, "migration") || knows(source, "migrateslots"), "this server is too old");
        RedjayCache<String, String> writer = apps.cache(redis.uri());
        RedjayCache<String, String> reader = apps.cache(redis.uri(), "max-staleness=1h");
        Cache<String, String> idle = apps.cache(redis.uri());
        Map<String, String> entries = numbered(200, "v");
        writer.putAll(numbered(100, "v"));
        assertThat(reader.getAll(entries.keySet())).hasSize(100);
        Cache<Integer, Integer> counters =
                apps.manager(redis.uri()).createCache("counters", new RedjayConfiguration<>());
        AtomicBoolean moved = new AtomicBoolean();
        Future<Integer> rounds = apps.start(() -> countUntil(moved, counters));

        move(source, target, "0", "6000");
        await().until(() -> redis.slotsOf(source).get(0) > 6000);
        redis.awaitHealthy();
        moved.set(true);

        int counted = rounds.get();
        assertThat(iterate(counters).values()).hasSize(20).containsOnly(counted);
        writer.putAll(numbered(200, "w"));
        reader.fence();
        assertThat(reader.getAll(entries.keySet())).isEqualTo(numbered(200, "w"));
        idle.clear();
        await().untilAsserted(() ->
                assertThat(Servers.keys(redis, apps.redisKey("*"))).isEmpty());
    }

    private static int countUntil(AtomicBoolean stop, Cache<Integer, Integer> counters) {
        int rounds = 0;
        do {
            for (int key = 0; key < 20; key++) {
                counters.invoke(key, (entry, arguments) -> {
                    entry.setValue(entry.exists() ? entry.getValue() + 1 : 1);
                    return null;
                });
            }
            rounds++;
        } while (!stop.get());
        return rounds;
    }

    private static void move(RedisServer source, RedisServer target, String firstSlot, String lastSlot) {
        try (Jedis from = source.connect();
                Jedis to = target.connect()) {
            if (knows(source, "migration")) {
                to.sendCommand(Protocol.Command.CLUSTER, "MIGRATION", "IMPORT", firstSlot, lastSlot);
            } else {
                from.sendCommand(
                        Protocol.Command.CLUSTER,
                        "MIGRATESLOTS",
                        "SLOTSRANGE",
                        firstSlot,
                        lastSlot,
                        "NODE",
                        to.clusterMyId());
            }
        }
    }

    private static boolean knows(RedisServer server, String subcommand) {
        try (Jedis jedis = server.connect()) {
            return ((List<?>) jedis.sendCommand(Protocol.Command.COMMAND, "INFO", "cluster|" + subcommand)).get(0)
                    != null;
        }
    }
}
