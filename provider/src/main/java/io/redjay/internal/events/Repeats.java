package io.redjay.internal.events;

import io.redjay.internal.store.StoredEvent;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * Keeps one channel's events from being heard twice. They reach each node at its own time, so a subscription that moves
 * may be brought again what the last one heard. All such were published no later than the latest that it heard.
 */
final class Repeats {
    /** A publisher whose clock is behind must not stay unheard, and a cluster gives up a stalled link well before. */
    private static final long VIGIL_NANOS = TimeUnit.MINUTES.toNanos(1);

    private int subscription;
    private long latest;

    /** The receiver for the channel's next subscription. The earlier ones are deaf from now on. */
    synchronized Consumer<byte[]> nextReceiver(Consumer<StoredEvent> events) {
        int own = ++subscription;
        long heardUpTo = latest;
        long vigilEnd = System.nanoTime() + VIGIL_NANOS;
        return message -> {
            StoredEvent event = StoredEvent.parse(message);
            if (event != null
                    && (event.micros() > heardUpTo || System.nanoTime() - vigilEnd > 0)
                    && admit(own, event)) {
                events.accept(event);
            }
        };
    }

    private synchronized boolean admit(int from, StoredEvent event) {
        latest = Math.max(latest, event.micros());
        return from == subscription;
    }
}
