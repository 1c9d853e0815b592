package io.redjay.bench.measure;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/** Waits for the compilers and collectors of some JVMs to finish. */
public final class Idleness {
    /** Where CPU time comes in ticks, one tick must pass for idle. */
    private static final Duration LOOK = Duration.ofMillis(ThreadTally.EXACT_CPU ? 10 : 40);

    private static final long IDLE_NANOS = LOOK.toNanos() / 4;

    private Idleness() {}

    /** Returns when the processes together use no more than a quarter of a core, or at the limit. */
    public static void await(List<ProcessHandle> processes, Duration limit) {
        long deadline = System.nanoTime() + limit.toNanos();
        List<ThreadTally> used;
        do {
            used = processes.stream().map(ThreadTally::ofCpuNanos).toList();
            LockSupport.parkNanos(LOOK.toNanos());
        } while (used.stream().mapToLong(ThreadTally::sum).sum() > IDLE_NANOS && System.nanoTime() - deadline < 0);
    }
}
