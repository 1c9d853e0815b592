package io.redjay.testkit;

import java.time.Duration;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.exceptions.JedisException;

/**
 * A cluster's roles and slots at one moment. Gossip lags, so a server's word about itself counts first; then, for one
 * that does not answer, the newest account by its peers; then what was known before.
 */
final class Topology {
    static final Topology UNKNOWN = new Topology(Map.of(), Map.of());

    /** Spent only on a server that is stuck for a reason that the testkit does not know, such as CLIENT PAUSE. */
    private static final Duration PROBE_TIMEOUT = Duration.ofSeconds(1);

    private final Map<RedisServer, ClusterNode> nodes;
    private final Map<RedisServer, List<ClusterNode>> views;

    private Topology(Map<RedisServer, ClusterNode> nodes, Map<RedisServer, List<ClusterNode>> views) {
        this.nodes = nodes;
        this.views = views;
    }

    /** Asks the servers, and returns the topology that follows this one. */
    Topology refresh(List<RedisServer> servers) {
        Map<RedisServer, List<ClusterNode>> answers = new LinkedHashMap<>();
        for (RedisServer server : servers) {
            viewOf(server).ifPresent(view -> answers.put(server, view));
        }
        Map<RedisServer, ClusterNode> current = new LinkedHashMap<>();
        for (RedisServer server : servers) {
            answers.values().stream()
                    .flatMap(List::stream)
                    .filter(node -> node.port() == server.announcedPort())
                    .max(Comparator.comparing(ClusterNode::isSelf).thenComparingLong(ClusterNode::epoch))
                    .or(() -> Optional.ofNullable(nodes.get(server)))
                    .ifPresent(node -> current.put(server, node));
        }
        return new Topology(current, answers);
    }

    private static Optional<List<ClusterNode>> viewOf(RedisServer server) {
        if (!server.isAwake()) {
            return Optional.empty();
        }
        try (Jedis jedis = server.connect(PROBE_TIMEOUT)) {
            return Optional.of(ClusterNode.parseAll(jedis.clusterNodes()));
        } catch (JedisException noAnswer) {
            return Optional.empty();
        }
    }

    List<RedisServer> servers() {
        return List.copyOf(nodes.keySet());
    }

    List<RedisServer> primaries() {
        return nodes.keySet().stream().filter(this::isPrimary).toList();
    }

    /** A replaced primary keeps its flag until it comes back and learns the news. An added one has yet to get slots. */
    private boolean isPrimary(RedisServer server) {
        ClusterNode node = nodeOf(server);
        BitSet kept = (BitSet) node.slots().clone();
        nodes.values().stream()
                .filter(other -> other.epoch() > node.epoch())
                .forEach(other -> kept.andNot(other.slots()));
        return node.isPrimary() && (!kept.isEmpty() || (node.slots().isEmpty() && views.containsKey(server)));
    }

    List<RedisServer> replicasOf(RedisServer primary) {
        String id = nodeOf(primary).id();
        return nodes.keySet().stream()
                .filter(server -> nodeOf(server).primaryId().equals(id))
                .toList();
    }

    /** Of two claims to a slot the higher epoch wins, as it will in the cluster. */
    RedisServer ownerOf(int slot) {
        return nodes.keySet().stream()
                .filter(server -> nodeOf(server).slots().get(slot))
                .max(Comparator.comparingLong(server -> nodeOf(server).epoch()))
                .orElseThrow(() -> new IllegalStateException("No server owns slot " + slot));
    }

    ClusterNode nodeOf(RedisServer server) {
        ClusterNode node = nodes.get(server);
        if (node == null) {
            throw new IllegalArgumentException(server + " is not a node of this cluster");
        }
        return node;
    }

    /** Describes a point on which the servers that are awake differ, if there is one. */
    Optional<String> disagreement() {
        List<RedisServer> awake =
                servers().stream().filter(RedisServer::isAwake).toList();
        for (RedisServer server : awake) {
            if (!views.containsKey(server)) {
                return Optional.of(server + " does not answer CLUSTER NODES");
            }
        }
        for (RedisServer observer : awake) {
            for (RedisServer subject : awake) {
                ClusterNode truth = nodeOf(subject);
                if (views.getOrDefault(observer, List.of()).stream()
                        .noneMatch(seen ->
                                seen.id().equals(truth.id()) && seen.agreesWith(truth) && !seen.isSuspected())) {
                    return Optional.of(observer + " is not up to date about " + subject);
                }
            }
        }
        return Optional.empty();
    }
}
