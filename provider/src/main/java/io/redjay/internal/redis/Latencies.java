package io.redjay.internal.redis;

import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** How long a manager's round trips take: in sum since its start, and as a histogram of the last half to whole minute. */
public final class Latencies {
    /** A window is 2^35 ns, some 34 s. */
    private static final int WINDOW_SHIFT = 35;
    /** Eight buckets for each doubling. */
    private static final int STEP_BITS = 3;

    private static final int BUCKETS = Long.SIZE << STEP_BITS;

    private record Window(long number, AtomicLongArray counts) {}

    private final LongAdder count = new LongAdder();
    private final LongAdder nanos = new LongAdder();
    private final AtomicReferenceArray<@Nullable Window> windows = new AtomicReferenceArray<>(2);

    void record(long sentAt, long took) {
        count.increment();
        nanos.add(took);
        long number = (sentAt + took) >> WINDOW_SHIFT;
        int place = (int) (number & 1);
        Window window = windows.get(place);
        if (window == null || window.number() != number) {
            // Two readers that get here at once lose a sample.
            window = new Window(number, new AtomicLongArray(BUCKETS));
            windows.set(place, window);
        }
        window.counts().incrementAndGet(bucketOf(took));
    }

    public long count() {
        return count.sum();
    }

    public Duration total() {
        return Duration.ofNanos(nanos.sum());
    }

    /** The time within which this share of the recent round trips ended, up to an eighth too high; zero if none did. */
    public Duration recent(double share) {
        long oldest = (System.nanoTime() >> WINDOW_SHIFT) - 1;
        long[] counts = new long[BUCKETS];
        for (int place = 0; place < windows.length(); place++) {
            Window window = windows.get(place);
            if (window != null && window.number() >= oldest) {
                Arrays.setAll(counts, bucket -> counts[bucket] + window.counts().get(bucket));
            }
        }
        long left = (long) Math.ceil(share * Arrays.stream(counts).sum());
        for (int bucket = 0; left > 0; bucket++) {
            left -= counts[bucket];
            if (left <= 0) {
                return Duration.ofNanos(endOf(bucket));
            }
        }
        return Duration.ZERO;
    }

    private static int bucketOf(long took) {
        long floor = Math.max(took, 1 << STEP_BITS);
        int shift = Long.SIZE - 1 - STEP_BITS - Long.numberOfLeadingZeros(floor);
        return (shift << STEP_BITS) + (int) (floor >> shift);
    }

    private static long endOf(int bucket) {
        int shift = (bucket >> STEP_BITS) - 1;
        return (bucket - (shift << STEP_BITS) + 1L) << shift;
    }
}
