package io.redjay.bench.measure;

import io.redjay.bench.measure.Workload.Operation;
import org.HdrHistogram.Histogram;

/** One calling thread's loop, and what it saw in its last burst. */
final class Lane {
    final Histogram latencies = Sample.newHistogram();
    long began;
    long ended;
    long operations;

    /** Results end up here, so that the JIT has to produce them. */
    Object sink = this;

    private final Operation operation;
    private long next;

    Lane(Operation operation) {
        this.operation = operation;
    }

    /** Calls the operation until the deadline, and at least once, timing one call in every {@code stride}. */
    void run(long deadline, int stride) {
        latencies.reset();
        // Locals, because lanes are neighbours in memory and would share cache lines.
        long n = next;
        long start = System.nanoTime();
        long now;
        do {
            sink = repeat(n, stride - 1);
            long before = System.nanoTime();
            Object result = operation.run(n + stride - 1);
            now = System.nanoTime();
            sink = result;
            latencies.recordValue(now - before);
            n += stride;
        } while (now - deadline < 0);
        began = start;
        ended = now;
        operations = n - next;
        next = n;
    }

    /** Calls the operation as the pacer says. A call lasts until {@code finish} has returned. */
    void pace(Pacer pacer, Runnable finish) {
        latencies.reset();
        began = System.nanoTime();
        operations = pacer.run(
                () -> {
                    sink = operation.run(next++);
                    finish.run();
                },
                latencies::recordValue);
        ended = System.nanoTime();
    }

    /** A method of its own, so that the JIT compiles the hot loop whole rather than from a running frame. */
    private Object repeat(long first, int count) {
        Operation local = operation;
        Object result = this;
        for (int i = 0; i < count; i++) {
            result = local.run(first + i);
        }
        return result;
    }
}
