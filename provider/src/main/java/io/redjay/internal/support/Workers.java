package io.redjay.internal.support;

import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/**
 * Gives each task a thread at once, or as soon as the system has one. None may be lost, because its owner starts no
 * other until it has run.
 */
final class Workers extends ThreadPoolExecutor {
    private static final long RETRY_MILLIS = 20;

    private final ScheduledExecutorService timer;

    Workers(ThreadFactory factory, ScheduledExecutorService timer) {
        super(0, Integer.MAX_VALUE, 30, TimeUnit.SECONDS, new SynchronousQueue<>(), factory, new DiscardPolicy());
        this.timer = timer;
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // the retry cannot fail
    public void execute(Runnable task) {
        try {
            super.execute(task);
        } catch (OutOfMemoryError noThreadLeft) {
            timer.schedule(() -> execute(task), RETRY_MILLIS, TimeUnit.MILLISECONDS);
        }
    }
}
