package io.redjay.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The bytes of a Redis key, fit for hash maps. Comparable, so that keys made to collide cannot slow a map down. */
public final class RedisKey implements Comparable<RedisKey> {
    private final byte[] bytes;
    private int hash;

    public RedisKey(byte[] bytes) {
        this.bytes = bytes;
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
