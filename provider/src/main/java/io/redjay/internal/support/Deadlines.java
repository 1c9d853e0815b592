package io.redjay.internal.support;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Ends the waits of asynchronous calls and virtual threads in time. One sweep over all costs far less than a timer for
 * each. It has its own thread, because the manager's timer writes to the log, which can block.
 */
final class Deadlines implements AutoCloseable {
    private static final long PERIOD_MILLIS = 10;

    private final ScheduledExecutorService timer;
    private final Queue<Wait.Timed> waits = new ConcurrentLinkedQueue<>();
    private final AtomicBoolean sweepIsScheduled = new AtomicBoolean();
    private volatile boolean closed;

    Deadlines(ThreadFactory factory) {
        timer = new ScheduledThreadPoolExecutor(1, factory, new ThreadPoolExecutor.DiscardPolicy());
    }

    void add(Wait.Timed wait) {
        waits.add(wait);
        if (closed) {
            close();
        } else {
            schedule();
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // a sweep that fails is repeated
    private void schedule() {
        if (!sweepIsScheduled.get() && sweepIsScheduled.compareAndSet(false, true)) {
            timer.schedule(this::sweep, PERIOD_MILLIS, TimeUnit.MILLISECONDS);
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
        timer.shutdownNow();
        for (Wait.Timed wait = waits.poll(); wait != null; wait = waits.poll()) {
            wait.expire();
        }
    }
}
