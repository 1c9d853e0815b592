package io.redjay.internal.redis;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

/** One thread's wait for some requests. */
final class Waiter {
    private final Thread thread = Thread.currentThread();
    private final AtomicInteger remaining;

    Waiter(int requests) {
        remaining = new AtomicInteger(requests);
    }

    void countDown() {
        if (remaining.decrementAndGet() == 0 && thread != Thread.currentThread()) {
            LockSupport.unpark(thread);
        }
    }

    /**
     * Returns false at the deadline. An interrupt is kept for the caller and does not end this short wait: leaving
     * early would turn a write that is about to be answered into one whose outcome is unknown.
     */
    boolean await(long deadline) {
        boolean interrupted = false;
        try {
            while (remaining.get() > 0) {
                long left = deadline - System.nanoTime();
                if (left <= 0) {
                    return false;
                }
                LockSupport.parkNanos(this, left);
                interrupted |= Thread.interrupted();
            }
            return true;
        } finally {
            if (interrupted) {
                thread.interrupt();
            }
        }
    }
}
