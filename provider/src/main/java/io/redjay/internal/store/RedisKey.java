package io.redjay.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.redjay.internal.redis.Slots;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The bytes of a Redis key, fit for hash maps. Comparable, so that keys made to collide cannot slow a map down. */
public final class RedisKey implements Comparable<RedisKey> {
    private static final int UNKNOWN_SLOT = -1;

    private final byte[] bytes;
    private final int slot;
    private int hash;

    public RedisKey(byte[] bytes) {
        this(bytes, UNKNOWN_SLOT);
    }

    RedisKey(byte[] bytes, int slot) {
        this.bytes = bytes;
        this.slot = slot;
    }

    public int slot() {
        return slot == UNKNOWN_SLOT ? Slots.of(bytes) : slot;
    }

    /** Which of that many equal ranges of slots this key lies in. */
    public int slotRange(int ranges) {
        return slot() * ranges / Slots.COUNT;
    }

    /** Not a copy. */
    public byte[] bytes() {
        return bytes;
    }

    @Override
    public int hashCode() {
        int known = hash;
        if (known == 0) {
            known = Arrays.hashCode(bytes);
            hash = known;
        }
        return known;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof RedisKey key && Arrays.equals(bytes, key.bytes);
    }

    @Override
    public int compareTo(RedisKey other) {
        return Arrays.compare(bytes, other.bytes);
    }

    @Override
    public String toString() {
        return new String(bytes, UTF_8);
    }
}
