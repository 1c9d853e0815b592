package io.redjay.testkit;

import java.time.Duration;

/** The faults in one direction of a {@link FaultProxy}, shared by all its connections. */
final class Valve {
    private boolean shut;
    private volatile long delayNanos;

    synchronized void shut() {
        shut = true;
    }

    synchronized void open() {
        shut = false;
        notifyAll();
    }

    synchronized void awaitOpen() throws InterruptedException {
        while (shut) {
            wait();
        }
    }

    void delay(Duration delay) {
        delayNanos = delay.toNanos();
    }

    long delayNanos() {
        return delayNanos;
    }
}
