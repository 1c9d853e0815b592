package io.redjay.bench.measure;

import java.time.Duration;
import java.util.Map;
import java.util.Optional;

/** One contender's side of a row, with its data in place. A wrong result is reported by throwing. */
public interface Workload {

    /** What one thread repeats. Asked for once per thread, so it may keep state without locks. */
    Operation operation(int thread);

    /** Not timed. */
    default void beforeBurst() {}

    /** Timed: waits for work that the operations left in the background. */
    default void drain() {}

    /** Not timed: the place for checks that are too slow to make on every operation. */
    default void afterBurst() {}

    /** Whether one operation uses up what {@link #beforeBurst} made, so that a burst is a single call. */
    default boolean singleShot() {
        return false;
    }

    /** Present if a longer burst, at full speed, could use up what {@link #beforeBurst} made. */
    default Optional<Duration> longestBurst() {
        return Optional.empty();
    }

    /** Whether an operation returns before its calls have ended, so that its latency must include a {@link #drain}. */
    default boolean overlapsCalls() {
        return false;
    }

    /** The heap that the contender keeps for each entry, or NaN if the workload has not measured it. */
    default double retainedBytesPerEntry() {
        return Double.NaN;
    }

    /** Further figures for the report, each by the words that follow it there. Asked for after the last burst. */
    default Map<String, Double> extras() {
        return Map.of();
    }

    /** Throws unless a result is what it must be: a wrong answer is an error, not speed. */
    static void check(boolean condition, String failure) {
        if (!condition) {
            throw new IllegalStateException(failure);
        }
    }

    /** One call of the thing measured. */
    interface Operation {
        /** Makes this thread's {@code n}th call, and returns its result so that the JIT cannot drop it. */
        Object run(long n);
    }
}
