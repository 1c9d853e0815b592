package io.redjay.bench.measure;

import java.time.Duration;
import java.util.function.DoubleSupplier;

/** A workload that is another program, which makes the calls and times them itself. */
public interface SelfTimed extends Workload {

    /** Runs it for about this long. */
    Sample measure(Duration time, DoubleSupplier serverCpuNanos) throws InterruptedException;

    @Override
    default Operation operation(int thread) {
        return n -> {
            throw new IllegalStateException("another program makes this workload's calls");
        };
    }
}
