package io.redjay.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.DefaultJedisClientConfig;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.exceptions.JedisConnectionException;
import redis.clients.jedis.exceptions.JedisMovedDataException;

class ClusterNetworkTest {
    @AutoClose
    private static final RedisCluster CLUSTER = RedisCluster.startProxied(
            3, 1, "--cluster-node-timeout", "1500", "--user", "ann", "on", ">pw", "~*", "+@all");

    private final ClusterNetwork network = CLUSTER.network();
    private final RedisServer owner = CLUSTER.primaryOf("k");

    @AfterEach
    void heal() {
        network.heal();
        CLUSTER.awaitHealthy();
    }

    @Test
    void redirectsClientsToTheProxies() {
        int port = network.clientsOf(owner).port();

        assertThat(CLUSTER.uri().toString()).contains(":" + port).doesNotContain(":" + owner.port());
        try (Jedis jedis = client(CLUSTER.replicasOf(owner).get(0), null)) {
            assertThatExceptionOfType(JedisMovedDataException.class)
                    .isThrownBy(() -> jedis.get("k"))
                    .withMessageEndingWith(":" + port);
        }
    }

    @Test
    void cutsClientsOffWhileReplicationGoesOn() {
        try (Jedis client = client(owner, null);
                Jedis direct = owner.connect()) {
            network.clientsOf(owner).silence();

            assertThatExceptionOfType(JedisConnectionException.class).isThrownBy(client::ping);
            direct.set("k", "v");
            assertThat(direct.waitReplicas(1, 5_000)).isOne();
        }
    }

    @Test
    void cutsOneUserOffAndSparesTheOthers() {
        try (Jedis ann = client(owner, "ann");
                Jedis other = client(owner, null)) {
            network.clientsOf(owner).forUser("ann").holdReplies();

            assertThatExceptionOfType(JedisConnectionException.class).isThrownBy(() -> ann.set("k", "unheard"));
            network.clientsOf(owner).forUser("ann").cutConnections();
            assertThat(other.get("k")).isEqualTo("unheard");
        }
    }

    @Test
    void replacesAnIsolatedPrimaryThatClientsStillReach() {
        RedisServer replica = CLUSTER.replicasOf(owner).get(0);
        try (Jedis client = client(owner, null)) {
            network.isolate(owner);
            client.set("k", "lost");

            await().atMost(Duration.ofSeconds(30)).until(() -> CLUSTER.primaryOf("k"), replica::equals);
            await().until(() -> client.clusterInfo().contains("cluster_state:fail"));
        }
        heal();

        assertThat(CLUSTER.replicasOf(replica)).containsExactly(owner);
        try (Jedis client = client(replica, null)) {
            assertThat(client.get("k")).isNotEqualTo("lost");
        }
    }

    @Test
    void addsAShardAndRemovesItWithoutLosingAKey() {
        int slot = RedisCluster.slotOf("k".getBytes(UTF_8));
        try (Jedis client = client(owner, null)) {
            client.set("k", "kept");
        }
        RedisServer added = CLUSTER.addPrimary();
        RedisServer itsReplica = CLUSTER.addReplica(added);

        CLUSTER.moveSlots(List.of(0, slot, 16_383), added);
        assertThat(CLUSTER.slotsOf(added)).containsExactly(0, slot, 16_383);
        assertThat(CLUSTER.replicasOf(added)).containsExactly(itsReplica);

        CLUSTER.removeShard(added);
        assertThat(List.of(added, itsReplica)).noneMatch(RedisServer::isRunning);
        try (Jedis client = client(CLUSTER.primaryOf("k"), null)) {
            assertThat(client.get("k")).isEqualTo("kept");
            assertThat(client.clusterNodes()).hasLineCount(6);
        }
    }

    private Jedis client(RedisServer node, String user) {
        FaultProxy proxy = network.clientsOf(node);
        return new Jedis(
                new HostAndPort(proxy.host(), proxy.port()),
                DefaultJedisClientConfig.builder()
                        .serverDefaultProtocol()
                        .user(user)
                        .password(user == null ? null : "pw")
                        .timeoutMillis(1_000)
                        .build());
    }
}
