package io.redjay.internal.store;

/**
 * What one cache has shown of its values' sizes, by which reads keep large values off the lanes for small ones. All of
 * it is a hint, so threads update it without a lock.
 */
final class ValueSizes {
    static final int LARGE = 16 * 1024;

    private static final int SAMPLE = 100;
    private static final int REMEMBERED_KEYS = 1024;
    private static final int BYTES_PER_STEP = 8 << 20;

    private final int[] largeKeyHashes = new int[REMEMBERED_KEYS];
    private int smallSeen;
    private int largest;

    void note(RedisKey key, int length) {
        if (length >= LARGE) {
            largest = Math.max(largest, length);
            largeKeyHashes[place(key)] = key.hashCode();
        } else if (largest > 0) {
            if (wasLarge(key)) {
                largeKeyHashes[place(key)] = 0;
            }
        } else if (length > 0 && smallSeen < SAMPLE) {
            smallSeen++;
        }
    }

    /** Whether {@link #note} would change anything. */
    boolean learnsFrom(int length) {
        return length >= LARGE || mayBeLarge();
    }

    /** A probe costs the server a little more than a GET, so a cache of small values soon stops paying for it. */
    boolean mayBeLarge() {
        return largest > 0 || smallSeen < SAMPLE;
    }

    boolean wasLarge(RedisKey key) {
        return largest > 0 && largeKeyHashes[place(key)] == key.hashCode();
    }

    int largest() {
        return largest;
    }

    /** How many large values to ask for at once, so that they arrive well within the time-out. */
    int largePerStep() {
        return largest == 0 ? 1 : Math.max(1, BYTES_PER_STEP / largest);
    }

    /** Starts low, and grows as the values prove small. */
    int readAhead() {
        return largest > 0 ? largePerStep() : 10 * Math.max(1, smallSeen);
    }

    private static int place(RedisKey key) {
        return Math.floorMod((key.hashCode() * 0x9E3779B9) >> 16, REMEMBERED_KEYS);
    }
}
