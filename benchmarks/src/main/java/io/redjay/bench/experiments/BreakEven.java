package io.redjay.bench.experiments;

import java.util.List;
import java.util.OptionalDouble;

/** The hit rate from which a near cache is at least as fast as plain Jedis. */
final class BreakEven {
    private BreakEven() {}

    /** A measured hit rate in percent, and the mean latency there as a share of Jedis's. */
    record Point(double hitPercent, double relativeLatency) {}

    /**
     * Takes the last crossing, so that one lucky point does not lower it. Mean latency is linear in the hit rate, and so
     * is the interpolation. Empty if it is still slower at the last point.
     *
     * @param points by rising hit rate, at least one
     */
    static OptionalDouble of(List<Point> points) {
        for (int i = points.size() - 1; i >= 0; i--) {
            Point slower = points.get(i);
            if (slower.relativeLatency() <= 1) {
                continue;
            }
            if (i == points.size() - 1) {
                return OptionalDouble.empty();
            }
            Point faster = points.get(i + 1);
            double part = (slower.relativeLatency() - 1) / (slower.relativeLatency() - faster.relativeLatency());
            return OptionalDouble.of(slower.hitPercent() + part * (faster.hitPercent() - slower.hitPercent()));
        }
        return OptionalDouble.of(points.get(0).hitPercent());
    }
}
