package io.redjay.soak.check;

import io.redjay.soak.history.Call;
import io.redjay.soak.history.Event;
import io.redjay.soak.history.Outcome;
import io.redjay.soak.history.Terms;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** How old the state that a call sees may be, given the fences of its JVM. */
final class Fences {
    /** For each JVM and time, the latest start of a fence that had returned by then. */
    private final Map<Integer, TreeMap<Long, Long>> caughtUp = new HashMap<>();

    Fences(List<Event> events) {
        events.stream()
                .filter(event -> event.call() == Call.FENCE && event.outcome() == Outcome.DONE)
                .sorted(Comparator.comparingLong(Event::end))
                .forEach(fence -> {
                    TreeMap<Long, Long> starts = caughtUp.computeIfAbsent(fence.jvm(), jvm -> new TreeMap<>());
                    long known = starts.isEmpty() ? 0 : starts.lastEntry().getValue();
                    starts.put(fence.end(), Math.max(known, fence.start()));
                });
    }

    /** What the call saw must have been the entry's state at this time or later. */
    long horizonOf(Event event) {
        if (!event.call().isRead()) {
            return event.start();
        }
        TreeMap<Long, Long> starts = caughtUp.get(event.jvm());
        Map.Entry<Long, Long> fence = starts == null ? null : starts.floorEntry(event.start());
        return fence == null ? unfencedHorizonOf(event) : Math.max(unfencedHorizonOf(event), fence.getValue());
    }

    static long unfencedHorizonOf(Event read) {
        return read.start() - Terms.micros(Terms.MAX_STALENESS);
    }
}
