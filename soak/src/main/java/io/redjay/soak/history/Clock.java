package io.redjay.soak.history;

/**
 * Microseconds since a run began. On Linux, {@link System#nanoTime} is one clock for all processes, so the times of
 * different JVMs compare.
 */
public record Clock(long originNanos) {

    /** For the start of an interval: rounded down. */
    public long before() {
        return (System.nanoTime() - originNanos) / 1_000;
    }

    /** For the end of an interval: rounded up. */
    public long after() {
        return before() + 1;
    }
}
