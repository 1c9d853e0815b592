package io.redjay.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.Protocol;

class RedisClusterTest {

    @Test
    void servesEveryKeyAsSoonAsItHasStarted() {
        try (RedisCluster cluster = RedisCluster.start(3)) {
            List<RedisServer> servers = cluster.servers();
            IntStream.range(0, 50).forEach(i -> set(cluster, "key" + i));

            assertThat(cluster.primaries()).hasSize(3).isEqualTo(servers);
            assertThat(servers).allSatisfy(server -> assertThat(sizeOf(server)).isPositive());
            assertThat(cluster.uri().getAuthority())
                    .isEqualTo(servers.get(0) + "," + servers.get(1) + "," + servers.get(2));

            cluster.flushAll();
            assertThat(servers).allSatisfy(server -> assertThat(sizeOf(server)).isZero());
        }
    }

    @Test
    void growsFromOnePrimaryAndClosesThemAll() {
        RedisCluster cluster = RedisCluster.start(1);
        try (cluster) {
            RedisServer first = cluster.primaryOf("k");
            set(cluster, "k");

            RedisServer added = cluster.addPrimary();
            assertThat(cluster.primaries()).containsExactly(first, added);
            assertThat(cluster.primaryOf("k")).isSameAs(first);

            cluster.moveSlot(RedisCluster.slotOf(new byte[] {'k'}), added);
            assertThat(cluster.primaryOf("k")).isSameAs(added);
            assertThat(sizeOf(added)).isOne();

            assertThatIllegalStateException()
                    .isThrownBy(() -> cluster.failOver(first))
                    .withMessageContaining("no running replica");
        }
        assertThat(cluster.servers()).hasSize(2).noneMatch(RedisServer::isRunning);
        assertThatIllegalStateException().isThrownBy(cluster::addPrimary).withMessageContaining("closed");
    }

    @Test
    void failsOverAndBackWithoutLosingAWrite() {
        try (RedisCluster cluster = RedisCluster.start(3, 1, "--requirepass", "secret")) {
            RedisServer original = cluster.primaryOf("k");
            assertThat(cluster.primaries()).hasSize(3).allSatisfy(primary -> {
                try (Jedis jedis = cluster.replicasOf(primary).get(0).connect()) {
                    assertThat(jedis.info("replication")).contains("master_link_status:up");
                    List<?> ranges = (List<?>) jedis.sendCommand(Protocol.Command.CLUSTER, "SLOTS");
                    // First slot, last slot, primary, replica.
                    assertThat(ranges)
                            .allSatisfy(range -> assertThat((List<?>) range).hasSize(4));
                }
            });
            set(cluster, "k");

            RedisServer promoted = cluster.failOver(original);

            assertThat(cluster.primaryOf("k")).isSameAs(promoted);
            assertThat(cluster.primaries()).hasSize(3).doesNotContain(original);
            assertThat(sizeOf(promoted)).isOne();
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> cluster.failOver(original))
                    .withMessageContaining("not a primary");

            assertThat(cluster.failOver(promoted)).isSameAs(original);
            assertThat(sizeOf(original)).isOne();
        }
    }

    @Test
    void followsAnUnplannedFailover() {
        try (RedisCluster cluster = RedisCluster.start(3, 1, "--cluster-node-timeout", "1500")) {
            RedisServer original = cluster.primaryOf("k");
            RedisServer replica = cluster.replicasOf(original).get(0);

            original.kill();
            cluster.awaitHealthy();

            assertThat(cluster.primaryOf("k")).isSameAs(replica);
            assertThat(cluster.primaries()).hasSize(3).doesNotContain(original);

            original.restart();
            cluster.awaitHealthy();

            assertThat(cluster.replicasOf(replica)).containsExactly(original);
        }
    }

    @Test
    void describesItselfWhenNoServerAnswersAndRecovers() {
        try (RedisCluster cluster = RedisCluster.start(2)) {
            RedisServer frozen = cluster.primaryOfSlot(0);
            RedisServer dead = cluster.primaryOfSlot(16_383);
            frozen.freeze();
            dead.kill();

            await().atMost(Duration.ofSeconds(5)).untilAsserted(() -> {
                assertThat(cluster.primaries()).containsExactly(frozen, dead);
                assertThat(cluster.primaryOfSlot(0)).isSameAs(frozen);
            });

            frozen.thaw();
            dead.restart();
            cluster.awaitHealthy();

            assertThat(cluster.primaryOfSlot(16_383)).isSameAs(dead);
            IntStream.range(0, 10).forEach(i -> set(cluster, "key" + i));
        }
    }

    @Test
    void refusesAnImpossibleShape() {
        assertThatIllegalArgumentException().isThrownBy(() -> RedisCluster.start(0));
        assertThatIllegalArgumentException().isThrownBy(() -> RedisCluster.start(3, -1));
    }

    /** A plain connection follows no redirect, so this fails unless the cluster names the true owner. */
    private static void set(RedisCluster cluster, String key) {
        try (Jedis jedis = cluster.primaryOf(key).connect()) {
            jedis.set(key, "v");
        }
    }

    private static long sizeOf(RedisServer server) {
        try (Jedis jedis = server.connect()) {
            return jedis.dbSize();
        }
    }
}
