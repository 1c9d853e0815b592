package io.redjay.bench.workloads;

import io.redjay.bench.measure.Stage;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import redis.clients.jedis.DefaultJedisClientConfig;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Protocol;
import redis.clients.jedis.providers.ClusterConnectionProvider;
import redis.clients.jedis.util.JedisClusterCRC16;

/** Which primary owns a key, as an index into {@link Stage#primaries}. The limits need no more of a cluster client. */
final class Owners {
    private final int[] bySlot;

    Owners(Stage stage) {
        List<HostAndPort> primaries = stage.primaries();
        if (!stage.isCluster()) {
            bySlot = new int[Protocol.CLUSTER_HASHSLOTS];
            return;
        }
        try (var cluster = new ClusterConnectionProvider(
                Set.copyOf(primaries), DefaultJedisClientConfig.builder().build())) {
            bySlot = IntStream.range(0, Protocol.CLUSTER_HASHSLOTS)
                    .map(slot -> primaries.indexOf(cluster.getNode(slot)))
                    .toArray();
        }
    }

    int of(String redisKey) {
        return bySlot[JedisClusterCRC16.getSlot(redisKey)];
    }
}
