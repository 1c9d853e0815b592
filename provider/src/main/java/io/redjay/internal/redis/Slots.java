package io.redjay.internal.redis;

import java.util.Arrays;
import redis.clients.jedis.Protocol;
import redis.clients.jedis.util.JedisClusterCRC16;

/** Redis Cluster's hash slots. A single server counts as the owner of them all. */
public final class Slots {
    public static final int COUNT = Protocol.CLUSTER_HASHSLOTS;

    private static final int LONGEST_TAIL = 64;

    private final int prefixLength;
    private final int[] prefixChecksums = new int[LONGEST_TAIL];

    /** For keys that start with {@code prefix} and hold no brace. */
    public Slots(byte[] prefix) {
        prefixLength = prefix.length;
        // A CRC is linear, so the prefix's part in it depends only on how many bytes follow.
        Arrays.setAll(prefixChecksums, tail -> JedisClusterCRC16.getCRC16(Arrays.copyOf(prefix, prefixLength + tail)));
    }

    public static int of(byte[] key) {
        return JedisClusterCRC16.getSlot(key);
    }

    /** The same as {@link #of}, without reading the prefix again. */
    public int ofPrefixed(byte[] key) {
        int tail = key.length - prefixLength;
        return tail >= LONGEST_TAIL
                ? of(key)
                : (prefixChecksums[tail] ^ JedisClusterCRC16.getCRC16(key, prefixLength, key.length)) % COUNT;
    }
}
