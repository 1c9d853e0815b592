package io.redjay.bench.measure;

import org.HdrHistogram.Histogram;

/** A stretch at a fixed arrival rate. */
public record Paced(double callsPerSecond, Sample sample) {
    private static final double NEARLY_ALL = 0.95;

    /** Counted from when each call was due. A call that was never made counts with its wait so far. */
    public Histogram latencies() {
        return sample.latencies();
    }

    /** If not, the queue was still growing at the end, and the latencies say little more than how long it ran. */
    public boolean keptUp() {
        return sample.operations() >= NEARLY_ALL * latencies().getTotalCount();
    }
}
