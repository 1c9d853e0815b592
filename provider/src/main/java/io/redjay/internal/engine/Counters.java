package io.redjay.internal.engine;

import io.redjay.CacheMetrics;
import io.redjay.internal.near.Region;
import io.redjay.internal.support.HotCounter;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;

/** What the engine counts for a cache's metrics. Unlike JCache's statistics, they are always on and never reset. */
final class Counters {
    final HotCounter nearHits = new HotCounter();
    final HotCounter misses = new HotCounter();
    final LongAdder refreshes = new LongAdder();
    final LongAdder graceHits = new LongAdder();
    private final LongAdder remoteHits = new LongAdder();
    private final LongAdder puts = new LongAdder();
    private final LongAdder removals = new LongAdder();
    private final LongAdder loads = new LongAdder();
    private final LongAdder loadFailures = new LongAdder();
    private final LongAdder loadNanos = new LongAdder();

    void read(List<Seen> read) {
        int remote = 0;
        for (Seen seen : read) {
            if (!seen.isPresent()) {
                misses.increment();
            } else if (seen.copy() != null) {
                nearHits.increment();
            } else {
                remote++;
            }
        }
        if (remote > 0) {
            remoteHits.add(remote);
        }
    }

    void fetched(int present, int absent) {
        remoteHits.add(present);
        for (int i = 0; i < absent; i++) {
            misses.increment();
        }
    }

    void changed(int stored, int removed) {
        if (stored > 0) {
            puts.add(stored);
        }
        if (removed > 0) {
            removals.add(removed);
        }
    }

    void loaded(boolean succeeded, long startedAt) {
        loads.increment();
        loadNanos.add(System.nanoTime() - startedAt);
        if (!succeeded) {
            loadFailures.increment();
        }
    }

    CacheMetrics snapshot(Region region, long unreadableValues, long eventGaps) {
        return new CacheMetrics(
                nearHits.sum(),
                remoteHits.sum(),
                misses.sum(),
                puts.sum(),
                removals.sum(),
                loads.sum(),
                loadFailures.sum(),
                Duration.ofNanos(loadNanos.sum()),
                refreshes.sum(),
                graceHits.sum(),
                region.invalidations(),
                region.evictions(),
                region.entries(),
                region.bytes(),
                unreadableValues,
                eventGaps);
    }
}
