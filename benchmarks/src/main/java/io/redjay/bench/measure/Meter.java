package io.redjay.bench.measure;

import io.redjay.bench.measure.Pacer.Clock;
import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.function.DoubleSupplier;
import java.util.stream.IntStream;
import org.HdrHistogram.Histogram;

/** Drives a workload from a fixed set of threads: in a closed loop, or at a fixed arrival rate. */
public final class Meter implements AutoCloseable {
    /** Timing a call costs some 70 ns, so this many a second cost under half a percent of one core. */
    private static final int TIMED_CALLS_PER_SECOND = 50_000;

    private static final Duration HUNG = Duration.ofSeconds(20);

    /** Callers start together, a little later, or the first would keep the last from being started at all. */
    private static final long LEAD_NANOS_PER_THREAD = 50_000;

    private final Workload workload;
    private final List<Lane> lanes;
    private final ExecutorService threads;
    private final DoubleSupplier serverCpuNanos;
    private int stride = 1;

    /** With platform threads, and no word of the servers. */
    public Meter(Workload workload, int threadCount) {
        this(workload, threadCount, Executors.defaultThreadFactory(), () -> Double.NaN);
    }

    /** {@code serverCpuNanos} gives the servers' CPU time so far, or NaN. */
    public Meter(Workload workload, int threadCount, ThreadFactory callers, DoubleSupplier serverCpuNanos) {
        this.workload = workload;
        this.lanes = IntStream.range(0, threadCount)
                .mapToObj(thread -> new Lane(workload.operation(thread)))
                .toList();
        this.threads = Executors.newFixedThreadPool(threadCount, callers);
        this.serverCpuNanos = serverCpuNanos;
    }

    /** Runs until the JIT has settled. Returns false if the limit came first. */
    public boolean warmUp(Duration limit) throws InterruptedException, ExecutionException {
        if (workload instanceof SelfTimed) {
            return true;
        }
        // Or a contender that allocates nothing would keep its entries scattered among the set-up's garbage, as no
        // running application does, while the others' collections pack theirs together.
        System.gc();
        CompilationMXBean compiler = ManagementFactory.getCompilationMXBean();
        WarmUp warmUp = new WarmUp();
        long deadline = System.nanoTime() + limit.toNanos();
        while (!warmUp.settled() && System.nanoTime() - deadline < 0) {
            long compiledBefore = compiler.getTotalCompilationTime();
            Sample slice = measure(WarmUp.SLICE);
            // Or the paced stretch would begin in the interpreter, and build up a queue that is the pacer's own.
            pace(slice.operationsPerSecond() / 2, WarmUp.SLICE.dividedBy(8));
            if (lanes.size() >= Runtime.getRuntime().availableProcessors()) {
                // Beside many callers the compiler gets so little of a core that it would never catch up.
                Idleness.await(List.of(ProcessHandle.current()), Duration.ofSeconds(1));
            }
            warmUp.add(
                    slice.operations(),
                    Duration.ofNanos(slice.nanos()),
                    compiler.getTotalCompilationTime() - compiledBefore);
        }
        return warmUp.settled();
    }

    /** Each thread makes its next call as soon as the last returns. */
    public Sample measure(Duration time) throws InterruptedException, ExecutionException {
        if (workload instanceof SelfTimed other) {
            return other.measure(time, serverCpuNanos);
        }
        long deadline = System.nanoTime() + time.toNanos();
        Duration length = workload.singleShot() ? Duration.ZERO : atMost(time, 1);
        Sample total = Sample.empty();
        do {
            total = total.plus(closedLoop(length));
        } while (System.nanoTime() - deadline < 0);
        stride = workload.singleShot() ? 1 : strideFor(total.operationsPerSecond());
        return total;
    }

    private Duration atMost(Duration time, int longestBursts) {
        return workload.longestBurst()
                .map(longest -> longest.multipliedBy(longestBursts))
                .filter(longest -> longest.compareTo(time) < 0)
                .orElse(time);
    }

    /** Calls arrive evenly spaced, and are dealt to the threads in turn. Empty for a workload that cannot be paced. */
    public Optional<Paced> pace(double callsPerSecond, Duration time) throws InterruptedException, ExecutionException {
        if (workload.singleShot() || workload instanceof SelfTimed) {
            return Optional.empty();
        }
        // The rate is at most half of full speed.
        long nanos = atMost(time, 2).toNanos();
        double gap = 1e9 / callsPerSecond;
        Runnable finish = workload.overlapsCalls() ? workload::drain : () -> {};
        Sample sample = burst(
                time,
                (thread, start) -> lanes.get(thread)
                        .pace(
                                new Pacer(
                                        Clock.SYSTEM, start + (long) (thread * gap), lanes.size() * gap, start + nanos),
                                finish));
        return Optional.of(new Paced(callsPerSecond, sample));
    }

    /** Odd, so that the timed calls do not keep falling on the same places of a power-of-two sequence. */
    private static int strideFor(double operationsPerSecond) {
        return (int) (operationsPerSecond / TIMED_CALLS_PER_SECOND) | 1;
    }

    private Sample closedLoop(Duration time) throws InterruptedException, ExecutionException {
        return burst(time, (thread, start) -> {
            Clock.SYSTEM.sleepUntil(start);
            lanes.get(thread).run(start + time.toNanos(), stride);
        });
    }

    private Sample burst(Duration time, Drive drive) throws InterruptedException, ExecutionException {
        workload.beforeBurst();
        ThreadTally allocation = ThreadTally.ofAllocatedBytes();
        ThreadTally cpu = ThreadTally.ofCpuNanos(ProcessHandle.current());
        double serverCpuBefore = serverCpuNanos.getAsDouble();
        long start = System.nanoTime() + 1_000_000 + lanes.size() * LEAD_NANOS_PER_THREAD;
        List<Callable<Object>> tasks = IntStream.range(0, lanes.size())
                .mapToObj(thread -> Executors.callable(() -> drive.run(thread, start)))
                .toList();
        for (Future<Object> task : threads.invokeAll(tasks, time.plus(HUNG).toNanos(), TimeUnit.NANOSECONDS)) {
            Workload.check(!task.isCancelled(), "a call did not return");
            task.get();
        }
        long drainStart = System.nanoTime();
        workload.drain();
        long drainNanos = System.nanoTime() - drainStart;
        double serverCpu = serverCpuNanos.getAsDouble() - serverCpuBefore;
        long allocated = allocation.sum();
        long clientCpu = cpu.sum();
        workload.afterBurst();

        Histogram latencies = Sample.newHistogram();
        lanes.forEach(lane -> latencies.add(lane.latencies));
        long began = lanes.stream().mapToLong(lane -> lane.began).min().orElseThrow();
        long ended = lanes.stream().mapToLong(lane -> lane.ended).max().orElseThrow();
        long operations = lanes.stream().mapToLong(lane -> lane.operations).sum();
        return new Sample(operations, ended - began + drainNanos, allocated, (double) clientCpu, serverCpu, latencies);
    }

    @Override
    public void close() {
        threads.shutdownNow();
    }

    private interface Drive {
        void run(int thread, long start);
    }
}
