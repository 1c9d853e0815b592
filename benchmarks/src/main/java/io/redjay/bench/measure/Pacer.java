package io.redjay.bench.measure;

import java.util.concurrent.locks.LockSupport;
import java.util.function.LongConsumer;

/**
 * Makes one caller's calls on a fixed schedule, and times each from when it was due, so that a slow call is also
 * charged to those that queue behind it.
 *
 * <p>Between calls it sleeps, because spinning would take a core from the servers. A sleep always lasts too long, by
 * more than many calls take. So it keeps a second clock, that of a caller who wakes on time: there a call starts when
 * it is due or when the one before has ended, and takes as long as it really took.
 */
record Pacer(Clock clock, long firstDue, double intervalNanos, long end) {
    /** To wake later than this is no overshoot but a stall, such as a collection, which a real caller suffers too. */
    static final long LONGEST_OVERSHOOT_NANOS = 1_000_000;

    interface Clock {
        Clock SYSTEM = new Clock() {
            @Override
            public long now() {
                return System.nanoTime();
            }

            @Override
            public void sleepUntil(long time) {
                for (long left = time - now(); left > 0; left = time - now()) {
                    LockSupport.parkNanos(left);
                }
            }
        };

        long now();

        void sleepUntil(long time);
    }

    /** Reports a latency for every call that is due before the end, and returns how many of them it made. */
    long run(Runnable call, LongConsumer latencies) {
        long now = clock.now();
        long free = now;
        long made = 0;
        // Gives up by the second clock too, so that the last call is not lost to an overshoot.
        for (long due = firstDue; due - end < 0 && free - end < 0; due = due(++made)) {
            if (due - now > 0) {
                clock.sleepUntil(due);
                now = clock.now();
                free = now - due > LONGEST_OVERSHOOT_NANOS ? now : due;
            }
            long start = now;
            call.run();
            now = clock.now();
            long latency = Math.max(0, free - due) + (now - start);
            latencies.accept(latency);
            free = due + latency;
        }
        for (long missed = made; due(missed) - end < 0; missed++) {
            latencies.accept(free - due(missed));
        }
        return made;
    }

    private long due(long call) {
        return firstDue + (long) (call * intervalNanos);
    }
}
