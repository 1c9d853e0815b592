package io.redjay.internal.support;

import java.time.Duration;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;

/** Ends the waits of asynchronous calls and virtual threads in time. One sweep over all costs far less than a timer for each. */
final class Deadlines implements AutoCloseable {
    private static final Duration PERIOD = Duration.ofMillis(10);

    private final Threads threads;
    private final Queue<Wait.Timed> waits = new ConcurrentLinkedQueue<>();
    private final AtomicBoolean sweepIsScheduled = new AtomicBoolean();
    private volatile boolean closed;

    Deadlines(Threads threads) {
        this.threads = threads;
    }

    void add(Wait.Timed wait) {
        waits.add(wait);
        if (closed) {
            close();
        } else {
            schedule();
        }
    }

    private void schedule() {
        if (!sweepIsScheduled.get() && sweepIsScheduled.compareAndSet(false, true)) {
            threads.after(PERIOD, this::sweep);
        }
    }

    private void sweep() {
        long now = System.nanoTime();
        try {
            waits.removeIf(wait -> {
                if (!wait.isOver() && now - wait.deadline() >= 0) {
                    wait.expire();
                }
                return wait.isOver();
            });
        } finally {
            sweepIsScheduled.set(false);
            if (!waits.isEmpty()) {
                schedule();
            }
        }
    }

    /** Without the timer, no wait may be left. */
    @Override
    public void close() {
        closed = true;
        for (Wait.Timed wait = waits.poll(); wait != null; wait = waits.poll()) {
            wait.expire();
        }
    }
}
