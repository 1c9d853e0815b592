package io.redjay.internal.redis;

import redis.clients.jedis.Protocol;
import redis.clients.jedis.util.JedisClusterCRC16;

/** Redis Cluster's hash slots. A single server counts as the owner of them all. */
public final class Slots {
    public static final int COUNT = Protocol.CLUSTER_HASHSLOTS;

    private Slots() {}

    public static int of(byte[] key) {
        return JedisClusterCRC16.getSlot(key);
    }
}
