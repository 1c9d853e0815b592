package io.redjay.internal.near;

/**
 * Whether one cache's misses are worth keeping. A copy costs a {@code PTTL}, a place in the server's tracking table and,
 * once the budget is spent, an eviction. While nearly all new copies leave unread, only a sample of the misses is kept,
 * through which keys that are read often still get in.
 *
 * <p>Its fields are hints, which threads share without a lock.
 */
final class Admission {
    private static final int COPIES_PER_VERDICT = 512;
    private static final int FEWEST_USEFUL = 8;
    private static final int ONE_IN = 8;
    /** The sample is of stretches of 4 ms, so that the reads of one moment share a connection, and so a write. */
    private static final int STRETCH_SHIFT = 22;

    private int kept;
    private int useful;
    private boolean crowded;
    private boolean sampling;

    boolean admits() {
        return !sampling || (System.nanoTime() >>> STRETCH_SHIFT) % ONE_IN == 0;
    }

    void kept() {
        if (++kept >= COPIES_PER_VERDICT) {
            sampling = crowded && useful < FEWEST_USEFUL;
            kept = 0;
            useful = 0;
            crowded = false;
        }
    }

    /** A copy has had its first hit. */
    void proved() {
        if (++useful >= FEWEST_USEFUL) {
            sampling = false;
        }
    }

    void evicted() {
        crowded = true;
    }
}
