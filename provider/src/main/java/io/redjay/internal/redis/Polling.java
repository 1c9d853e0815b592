package io.redjay.internal.redis;

import java.util.function.BooleanSupplier;

/**
 * Waits for a very near server without sleeping, for as long as that pays. To sleep and be woken takes a third of a
 * lone caller's round trip there, and a third of all the processor time when callers outnumber cores.
 *
 * <p>The waiter gives up its core between looks, so it delays nobody who has work. Its fields are hints, which threads
 * share without a lock.
 */
final class Polling {
    /** On an idle machine, this bounds the time that is wasted. */
    private static final long LONGEST_SPIN_NANOS = 75_000;
    /** On a busy one, others run between two looks, and only the looks are wasted. */
    private static final int MOST_LOOKS = 64;
    /** Threads that compute keep a core this long. A sleeper would have been given it back at once. */
    private static final long LONGEST_ABSENCE_NANOS = 1_000_000;
    /** A crowd of callers also keeps it long, but gets calls done meanwhile, each of which excuses this much. */
    private static final long NANOS_PER_OTHER_WAIT = 50_000;

    private static final int MOST_WAITS_SKIPPED = 1000;

    private int waits;
    private int backOff;
    private int toSkip;

    /** Returns false if the caller must sleep after all. */
    boolean until(BooleanSupplier ready) {
        waits++;
        int skipping = toSkip;
        if (skipping > 0) {
            toSkip = skipping - 1;
            return false;
        }
        // After a failure one waiter tries for all.
        toSkip = backOff;
        boolean paid = poll(ready);
        backOff = paid ? backOff / 2 : Math.min(2 * backOff + 1, MOST_WAITS_SKIPPED);
        toSkip = paid ? 0 : backOff;
        return paid;
    }

    @SuppressWarnings("ThreadPriorityCheck") // the server, or the thread that reads its reply, may need this core
    private boolean poll(BooleanSupplier ready) {
        long start = System.nanoTime();
        long last = start;
        for (int looks = 0; !ready.getAsBoolean(); looks++) {
            if (looks >= MOST_LOOKS && last - start > LONGEST_SPIN_NANOS) {
                return false;
            }
            int waitsBefore = waits;
            Thread.yield();
            long now = System.nanoTime();
            if (now - last > LONGEST_ABSENCE_NANOS + NANOS_PER_OTHER_WAIT * (waits - waitsBefore)) {
                return false;
            }
            last = now;
        }
        return true;
    }
}
