package io.redjay.bench.measure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;
import org.junit.jupiter.api.Test;

class MeterTest {
    private static final Duration ROUND = Duration.ofMillis(50);

    @Test
    void countsEveryCallAndItsAllocationWhileTimingOnlySome() throws Exception {
        LongAdder calls = new LongAdder();
        Workload workload = thread -> n -> {
            calls.increment();
            return new byte[1_000];
        };
        try (Meter meter = new Meter(workload, 2)) {
            Sample total = Sample.empty();
            for (int round = 0; round < 5; round++) {
                total = total.plus(meter.measure(ROUND));
            }

            assertThat(total.operations()).isEqualTo(calls.sum());
            assertThat(total.latencies().getTotalCount()).isBetween(1L, calls.sum() - 1);
            assertThat(total.bytesPerOperation()).isBetween(1_000.0, 1_100.0);
        }
    }

    @Test
    void leavesTheRefillOfASingleShotOutOfTheFigures() throws Exception {
        Workload workload = new Workload() {
            private byte[] refill = {};

            @Override
            public Operation operation(int thread) {
                return n -> refill;
            }

            @Override
            public void beforeBurst() {
                refill = new byte[10_000_000];
            }

            @Override
            public boolean singleShot() {
                return true;
            }
        };
        try (Meter meter = new Meter(workload, 1)) {
            Sample sample = meter.measure(ROUND);

            assertThat(sample.nanos()).isLessThan(ROUND.toNanos());
            assertThat(sample.bytesPerOperation()).isLessThan(1_000_000);
        }
    }

    @Test
    void countsTheCpuTimeOfBackgroundThreadsAndOfTheServersButNotOfARefill() throws Exception {
        Duration work = Duration.ofMillis(30);
        Duration refill = Duration.ofMillis(400);
        ExecutorService background = Executors.newSingleThreadExecutor();
        AtomicLong serverCpu = new AtomicLong();
        Workload workload = new Workload() {
            @Override
            public Operation operation(int thread) {
                return n -> {
                    CompletableFuture.runAsync(() -> burn(work), background).join();
                    return serverCpu.addAndGet(7);
                };
            }

            @Override
            public void beforeBurst() {
                CompletableFuture.runAsync(() -> burn(refill), background).join();
                serverCpu.addAndGet(1_000);
            }
        };
        try (Meter meter = new Meter(workload, 1, Executors.defaultThreadFactory(), serverCpu::doubleValue)) {
            Sample sample = Sample.decode(meter.measure(Duration.ZERO).encode());

            assertThat(sample.serverCpuNanosPerOperation()).isEqualTo(7);
            assertThat(sample.clientCpuNanosPerOperation()).isBetween(work.toNanos() / 2.0, (double) refill.toNanos());
        } finally {
            background.shutdown();
        }
    }

    private static void burn(Duration cpuTime) {
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        long end = threads.getCurrentThreadCpuTime() + cpuTime.toNanos();
        while (threads.getCurrentThreadCpuTime() < end) {
            Thread.onSpinWait();
        }
    }

    @Test
    void showsAContenderThatCannotKeepUpWithEveryCallThatWasDue() throws Exception {
        Workload slow = thread -> n -> {
            burn(Duration.ofMillis(10));
            return n;
        };
        try (Meter meter = new Meter(slow, 4)) {
            Paced paced = meter.pace(10_000, ROUND).orElseThrow();

            assertThat(paced.keptUp()).isFalse();
            assertThat(paced.latencies().getTotalCount()).isEqualTo(500);
            assertThat(paced.sample().operations()).isLessThanOrEqualTo(20);
        }
    }

    @Test
    void failsOnAWrongResult() {
        Workload workload = thread -> n -> {
            Workload.check(false, "a get missed");
            return n;
        };
        try (Meter meter = new Meter(workload, 2)) {
            assertThatThrownBy(() -> meter.measure(ROUND)).hasRootCauseMessage("a get missed");
        }
    }
}
