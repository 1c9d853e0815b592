package io.redjay.bench.measure;

import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.HdrHistogram.Histogram;

/** Drives a workload from a fixed set of threads, each making its next call as soon as the last returns. */
public final class Meter implements AutoCloseable {
    /** Timing a call costs some 70 ns, so this many a second cost under half a percent of one core. */
    private static final int TIMED_CALLS_PER_SECOND = 50_000;

    private static final Duration WARM_UP_SLICE = Duration.ofMillis(250);
    private static final Duration HUNG = Duration.ofSeconds(20);
    private static final int QUIET_SLICES = 8;
    private static final double QUIET_COMPILER_SHARE = 0.1;

    private final Workload workload;
    private final List<Lane> lanes;
    private final ExecutorService threads;
    private int stride = 1;

    public Meter(Workload workload, int threadCount) {
        this.workload = workload;
        this.lanes = IntStream.range(0, threadCount)
                .mapToObj(thread -> new Lane(workload.operation(thread)))
                .toList();
        this.threads = Executors.newFixedThreadPool(threadCount);
    }

    /** Runs until the JIT has been nearly idle for two seconds. Returns false if the limit came first. */
    public boolean warmUp(Duration limit) throws InterruptedException, ExecutionException {
        // Or a contender that allocates nothing would keep its entries scattered among the set-up's garbage, as no
        // running application does, while the others' collections pack theirs together.
        System.gc();
        CompilationMXBean compiler = ManagementFactory.getCompilationMXBean();
        double quietMillis = QUIET_COMPILER_SHARE * QUIET_SLICES * WARM_UP_SLICE.toMillis();
        long[] compiledBefore = new long[QUIET_SLICES];
        long deadline = System.nanoTime() + limit.toNanos();
        for (int slice = 0; System.nanoTime() - deadline < 0; slice++) {
            compiledBefore[slice % QUIET_SLICES] = compiler.getTotalCompilationTime();
            measure(WARM_UP_SLICE);
            long compiled = compiler.getTotalCompilationTime() - compiledBefore[(slice + 1) % QUIET_SLICES];
            if (slice + 1 >= QUIET_SLICES && compiled <= quietMillis) {
                return true;
            }
        }
        return false;
    }

    public Sample measure(Duration time) throws InterruptedException, ExecutionException {
        if (!workload.singleShot()) {
            Sample sample = burst(time);
            stride = strideFor(sample.operationsPerSecond());
            return sample;
        }
        long deadline = System.nanoTime() + time.toNanos();
        Sample total = Sample.empty();
        do {
            total = total.plus(burst(Duration.ZERO));
        } while (System.nanoTime() - deadline < 0);
        return total;
    }

    /** Odd, so that the timed calls do not keep falling on the same places of a power-of-two sequence. */
    private static int strideFor(double operationsPerSecond) {
        return (int) (operationsPerSecond / TIMED_CALLS_PER_SECOND) | 1;
    }

    private Sample burst(Duration time) throws InterruptedException, ExecutionException {
        workload.beforeBurst();
        Allocations allocations = new Allocations();
        long deadline = System.nanoTime() + time.toNanos();
        List<Callable<Object>> tasks = lanes.stream()
                .map(lane -> Executors.callable(() -> lane.run(deadline, stride)))
                .toList();
        for (Future<Object> task : threads.invokeAll(tasks, time.plus(HUNG).toNanos(), TimeUnit.NANOSECONDS)) {
            Workload.check(!task.isCancelled(), "a call did not return");
            task.get();
        }
        long drainStart = System.nanoTime();
        workload.drain();
        long drainNanos = System.nanoTime() - drainStart;
        long allocated = allocations.bytes();
        workload.afterBurst();

        Histogram latencies = Sample.newHistogram();
        lanes.forEach(lane -> latencies.add(lane.latencies));
        long began = lanes.stream().mapToLong(lane -> lane.began).min().orElseThrow();
        long ended = lanes.stream().mapToLong(lane -> lane.ended).max().orElseThrow();
        long operations = lanes.stream().mapToLong(lane -> lane.operations).sum();
        return new Sample(operations, ended - began + drainNanos, allocated, latencies);
    }

    @Override
    public void close() {
        threads.shutdownNow();
    }
}
