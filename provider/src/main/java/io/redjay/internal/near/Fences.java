package io.redjay.internal.near;

import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;

/**
 * Lets callers of {@code fence()} share a round of heartbeats, though only one that begins after their calls did. A few
 * rounds may overlap, so a caller waits for a fraction of a round trip before its own begins.
 */
final class Fences {
    private static final int OVERLAPPING_ROUNDS = 4;

    private final Runnable round;
    private final ReentrantLock lock = new ReentrantLock();
    private final Condition roundEnded = lock.newCondition();

    // Rounds are numbered as they begin, and may end in any order.
    private long lastBegun;
    private long lastPassed;
    private int running;

    Fences(Runnable round) {
        this.round = round;
    }

    void pass() {
        long own;
        lock.lock();
        try {
            long needed = lastBegun + 1;
            while (lastPassed < needed && (lastBegun >= needed ? running > 0 : running == OVERLAPPING_ROUNDS)) {
                roundEnded.awaitUninterruptibly();
            }
            if (lastPassed >= needed) {
                return;
            }
            own = ++lastBegun;
            running++;
        } finally {
            lock.unlock();
        }
        run(own);
    }

    private void run(long number) {
        long passed = 0;
        try {
            round.run();
            passed = number;
        } finally {
            lock.lock();
            try {
                running--;
                lastPassed = Math.max(lastPassed, passed);
                roundEnded.signalAll();
            } finally {
                lock.unlock();
            }
        }
    }
}
