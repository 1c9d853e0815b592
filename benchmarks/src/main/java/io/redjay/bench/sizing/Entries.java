package io.redjay.bench.sizing;

import io.redjay.internal.codec.types.HeapSize;

/**
 * The size of the entries, which is the same for all.
 *
 * @param redisKeyBytes with the prefix and the cache's name
 * @param valueBytes as stored
 * @param nearBytes what one copy takes of the near cache's budget
 */
record Entries(long redisKeyBytes, long valueBytes, long nearBytes) {
    /** As in {@code redjay:products:}. */
    static final int PREFIX_BYTES = 16;

    // The provider keeps these two to itself. ForecastTest compares them with what it does.
    private static final int COPY_BYTES = 280;
    private static final int LARGE_VALUE_BYTES = 16 * 1024;

    /** Keys and values that are strings of so many Latin-1 characters. */
    static Entries ofStrings(long keyLength, long valueLength) {
        Limits.check("--key-size", (double) keyLength, 1, 1 << 20);
        Limits.check("--value-size", (double) valueLength, 1, 512 << 20);
        long redisKey = PREFIX_BYTES + keyLength;
        return new Entries(redisKey, valueLength, COPY_BYTES + redisKey + string(keyLength) + string(valueLength));
    }

    private static long string(long length) {
        return HeapSize.string("") - HeapSize.bytes(0) + HeapSize.bytes(length);
    }

    Entries weighing(long bytes) {
        Limits.require(bytes >= COPY_BYTES, "--near-entry must be at least " + COPY_BYTES + "B, as an empty copy is");
        return new Entries(redisKeyBytes, valueBytes, bytes);
    }

    /** A large value takes two round trips to read, and a write of one drops the writer's copy too. */
    boolean isLarge() {
        return valueBytes >= LARGE_VALUE_BYTES;
    }

    /** What a read brings: of a large value, first its start and then the whole. */
    long bytesRead() {
        return valueBytes + (isLarge() ? LARGE_VALUE_BYTES : 0);
    }
}
