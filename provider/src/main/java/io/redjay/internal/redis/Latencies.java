package io.redjay.internal.redis;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.concurrent.atomic.LongAdder;
import org.HdrHistogram.AtomicHistogram;
import org.jspecify.annotations.Nullable;

/** How long a manager's round trips take: in sum since its start, and as a histogram of the last half to whole minute. */
public final class Latencies {
    /** A window is 2^35 ns, some 34 s. */
    private static final int WINDOW_SHIFT = 35;

    private static final long SHORTEST_NANOS = 100;
    private static final long LONGEST_NANOS = Duration.ofHours(1).toNanos();

    private record Window(long number, AtomicHistogram nanos) {}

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
            window = new Window(number, newHistogram());
            windows.set(place, window);
        }
        window.nanos().recordValue(Math.min(took, LONGEST_NANOS));
    }

    public long count() {
        return count.sum();
    }

    public Duration total() {
        return Duration.ofNanos(nanos.sum());
    }

    /** The time within which this share of the recent round trips ended, to two digits; zero if none did. */
    public Duration recent(double share) {
        long oldest = (System.nanoTime() >> WINDOW_SHIFT) - 1;
        AtomicHistogram recent = newHistogram();
        for (int place = 0; place < windows.length(); place++) {
            Window window = windows.get(place);
            if (window != null && window.number() >= oldest) {
                recent.add(window.nanos());
            }
        }
        return Duration.ofNanos(recent.getValueAtPercentile(100 * share));
    }

    private static AtomicHistogram newHistogram() {
        return new AtomicHistogram(SHORTEST_NANOS, LONGEST_NANOS, 2);
    }
}
