package io.redjay.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.redjay.internal.redis.Slots;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The bytes of a Redis key, fit for hash maps. Comparable, so that keys made to collide cannot slow a map down. */
public final class RedisKey implements Comparable<RedisKey> {
    private static final int UNKNOWN_SLOT = -1;
    private static final VarHandle WORD = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long SCRAMBLE = 0x9E3779B97F4A7C15L;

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
            known = bytes.length < Long.BYTES ? Arrays.hashCode(bytes) : hashByWords();
            hash = known;
        }
        return known;
    }

    /** Several times faster than a byte at a time, for keys that are mostly their prefix. */
    private int hashByWords() {
        int last = bytes.length - Long.BYTES;
        long mixed = bytes.length;
        for (int at = 0; at < bytes.length; at += Long.BYTES) {
            mixed = (mixed ^ (long) WORD.get(bytes, Math.min(at, last))) * SCRAMBLE;
            mixed ^= mixed >>> Integer.SIZE;
        }
        return (int) ((mixed * SCRAMBLE) >>> Integer.SIZE);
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
