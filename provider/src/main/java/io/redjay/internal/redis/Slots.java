package io.redjay.internal.redis;

import java.util.Arrays;
import redis.clients.jedis.Protocol;
import redis.clients.jedis.util.JedisClusterCRC16;

/** Redis Cluster's hash slots. A single server counts as the owner of them all. */
public final class Slots {
    public static final int COUNT = Protocol.CLUSTER_HASHSLOTS;

    private static final int LONGEST_TAIL = 64;

    /** A CRC is linear, so a byte's part in it depends only on how many follow, and no lookup waits for another. */
    private static final char[] PARTS = new char[LONGEST_TAIL << Byte.SIZE];

    static {
        for (int i = 0; i < PARTS.length; i++) {
            PARTS[i] = (char) JedisClusterCRC16.getCRC16(Arrays.copyOf(new byte[] {(byte) i}, 1 + (i >> Byte.SIZE)));
        }
    }

    private final int prefixLength;
    private final int[] prefixChecksums = new int[LONGEST_TAIL];

    /** For keys that start with {@code prefix} and hold no brace. */
    public Slots(byte[] prefix) {
        prefixLength = prefix.length;
        Arrays.setAll(prefixChecksums, tail -> JedisClusterCRC16.getCRC16(Arrays.copyOf(prefix, prefixLength + tail)));
    }

    public static int of(byte[] key) {
        return JedisClusterCRC16.getSlot(key);
    }

    /** For each of {@code slots}, the least number that as a hash tag puts a key there. */
    public static int[] tagsOf(int... slots) {
        int[] tagBySlot = new int[COUNT];
        Arrays.fill(tagBySlot, -1);
        int[] tags = new int[slots.length];
        for (int i = 0, next = 0; i < slots.length; i++) {
            for (; tagBySlot[slots[i]] < 0; next++) {
                int slot = of(Command.word(next));
                tagBySlot[slot] = tagBySlot[slot] < 0 ? next : tagBySlot[slot];
            }
            tags[i] = tagBySlot[slots[i]];
        }
        return tags;
    }

    /** The same as {@link #of}, without reading the prefix again. */
    public int ofPrefixed(byte[] key) {
        int tail = key.length - prefixLength;
        if (tail >= LONGEST_TAIL) {
            return of(key);
        }
        int checksum = prefixChecksums[tail];
        for (int following = 0; following < tail; following++) {
            checksum ^= PARTS[following << Byte.SIZE | (key[key.length - 1 - following] & 0xFF)];
        }
        return checksum & (COUNT - 1);
    }
}
