package io.redjay.testkit;

import java.util.Optional;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.Protocol;
import redis.clients.jedis.exceptions.JedisException;
import redis.clients.jedis.util.SafeEncoder;

/** What keeps a cluster from being {@linkplain RedisCluster#awaitHealthy() healthy}. */
final class Health {
    private Health() {}

    static Optional<String> ailmentOf(Topology topology) {
        return topology.disagreement()
                .or(() -> topology.servers().stream()
                        .flatMap(server -> ailmentOf(server, topology).stream())
                        .findFirst());
    }

    private static Optional<String> ailmentOf(RedisServer server, Topology topology) {
        ClusterNode node = topology.nodeOf(server);
        if (!server.isAwake()) {
            return node.slots().isEmpty()
                    ? Optional.empty()
                    : Optional.of(server + " owns slots and is frozen or dead");
        }
        try (Jedis jedis = server.connect()) {
            if (!jedis.clusterInfo().contains("cluster_state:ok")) {
                return Optional.of(server + " reports that the cluster is down");
            }
            if (!node.isPrimary() && !jedis.info("replication").contains("master_link_status:up")) {
                return Optional.of(server + " has not synced with its primary");
            }
            // Clients learn of replicas from this reply, which omits one until gossip shows that it has had data.
            String slotMap = SafeEncoder.encodeObject(jedis.sendCommand(Protocol.Command.CLUSTER, "SLOTS"))
                    .toString();
            return topology.servers().stream()
                    .filter(primary -> !topology.nodeOf(primary).slots().isEmpty())
                    .flatMap(primary -> topology.replicasOf(primary).stream())
                    .filter(replica -> replica.isAwake()
                            && !slotMap.contains(topology.nodeOf(replica).id()))
                    .map(replica -> server + " does not list the replica " + replica + " in CLUSTER SLOTS")
                    .findFirst();
        } catch (JedisException e) {
            return Optional.of(server + " does not answer: " + e.getMessage());
        }
    }
}
