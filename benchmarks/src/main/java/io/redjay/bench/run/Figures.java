package io.redjay.bench.run;

import io.redjay.bench.run.Entrant.Role;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a report says of one contender in one row.
 *
 * @param target the least ratio of Redjay to this contender, or {@link Entrant#NO_TARGET}
 * @param measured null if the contender failed
 * @param ratio how many times better Redjay did; null for Redjay itself, and if either failed
 */
public record Figures(
        String name,
        Role role,
        double target,
        @Nullable Measured measured,
        @Nullable Spread ratio) {

    /**
     * Costs are per call. A figure that could not be had is null.
     *
     * @param settled whether the JIT compiler had fallen idle before the rounds
     * @param extras what the workload itself reports, each by the words that follow the figure
     */
    public record Measured(
            boolean settled,
            Spread entriesPerSecond,
            @Nullable Latency latency,
            @Nullable Double clientCpuNanos,
            double allocatedBytes,
            @Nullable Double serverCpuNanos,
            Map<String, Double> extras) {}

    /**
     * How long calls took.
     *
     * @param callsPerSecond the fixed rate at which they arrived; null if each began when the last had ended
     * @param keptUp whether the contender could serve that rate
     */
    public record Latency(
            long p50Nanos, long p99Nanos, @Nullable Double callsPerSecond, boolean keptUp) {}

    public boolean hasTarget() {
        return target > Entrant.NO_TARGET;
    }

    public boolean targetReached() {
        return ratio != null && ratio.median() >= target;
    }
}
