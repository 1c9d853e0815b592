package io.redjay.internal.engine;

import io.redjay.internal.store.LeaseStore;
import io.redjay.internal.support.Threads;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** Keeps a caller's leases alive. One that never comes back is given up on in the end, and leaves no timer behind. */
final class Renewals implements AutoCloseable {
    private volatile @Nullable Future<?> timer;

    /** @param renewal must not block */
    void start(Threads threads, long limitNanos, Runnable renewal) {
        long startedAt = System.nanoTime();
        timer = threads.every(LeaseStore.RENEWAL, () -> {
            if (System.nanoTime() - startedAt < limitNanos) {
                renewal.run();
            } else {
                close();
            }
        });
    }

    @Override
    public void close() {
        Future<?> running = timer;
        if (running != null) {
            running.cancel(false);
        }
    }
}
