package io.redjay.testkit;

import java.time.Duration;
import java.util.HashSet;
import java.util.Set;

/** The faults in one direction of a {@link FaultProxy}, shared by all its connections. */
final class Valve {
    private final Set<Callers> shutFor = new HashSet<>();
    private volatile long delayNanos;

    synchronized void shut(Callers callers) {
        shutFor.add(callers);
    }

    synchronized void open(Callers callers) {
        shutFor.remove(callers);
        notifyAll();
    }

    synchronized void openForAll() {
        shutFor.clear();
        notifyAll();
    }

    synchronized void awaitOpen(ProxiedConnection connection) throws InterruptedException {
        while (!shutFor.isEmpty() && shutFor.stream().anyMatch(callers -> callers.include(connection))) {
            wait();
        }
    }

    void delay(Duration delay) {
        delayNanos = delay.toNanos();
    }

    long delayNanos(ProxiedConnection connection) {
        long nanos = delayNanos;
        return nanos > 0 && Callers.CLIENTS.include(connection) ? nanos : 0;
    }
}
