package io.redjay.tck.model;

import io.redjay.tck.Event;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import javax.cache.management.CacheStatisticsMXBean;

/**
 * All that a user can see of one step.
 *
 * @param result what the call returned, or a {@link Thrown}
 * @param events sorted by key, and otherwise as they arrived
 */
record Outcome(Object result, List<String> calls, List<Event> events, Counts counts) {

    /** The classes of an exception and its causes. */
    record Thrown(List<Class<?>> chain) {}

    record Counts(long hits, long misses, long puts, long removals, long evictions) {
        static final Counts NONE = new Counts(0, 0, 0, 0, 0);

        static Counts of(CacheStatisticsMXBean bean) {
            return new Counts(
                    bean.getCacheHits(),
                    bean.getCacheMisses(),
                    bean.getCachePuts(),
                    bean.getCacheRemovals(),
                    bean.getCacheEvictions());
        }

        Counts plus(long moreHits, long moreMisses, long moreRemovals) {
            return new Counts(hits + moreHits, misses + moreMisses, puts, removals + moreRemovals, evictions);
        }
    }

    static Object attempt(Supplier<?> call) {
        try {
            return call.get();
        } catch (RuntimeException e) {
            return thrown(e);
        }
    }

    static Thrown thrown(Throwable exception) {
        List<Class<?>> chain = new ArrayList<>();
        for (Throwable cause = exception; cause != null; cause = cause.getCause()) {
            chain.add(cause.getClass());
        }
        return new Thrown(chain);
    }

    Outcome withResult(Object other) {
        return new Outcome(other, calls, events, counts);
    }

    Outcome withCalls(List<String> other) {
        return new Outcome(result, other, events, counts);
    }

    Outcome withEvents(List<Event> other) {
        return new Outcome(result, calls, other, counts);
    }

    Outcome withCounts(Counts other) {
        return new Outcome(result, calls, events, other);
    }
}
