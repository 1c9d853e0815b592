package io.redjay.internal.events;

import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Counts the places where one cache's listeners may have missed events. */
final class Gaps {
    private static final Logger LOG = LoggerFactory.getLogger(Gaps.class);

    private final String cacheName;
    private final LongAdder count = new LongAdder();

    Gaps(String cacheName) {
        this.cacheName = cacheName;
    }

    /** @param reason null if it has been logged already */
    void note(@Nullable String reason) {
        count.increment();
        if (reason != null) {
            LOG.warn("Listeners of cache {} may have missed events: {}", cacheName, reason);
        }
    }

    long count() {
        return count.sum();
    }
}
