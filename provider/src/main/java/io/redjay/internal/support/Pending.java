package io.redjay.internal.support;

/**
 * The second half of a step whose requests have been sent. The thread that began the step must await it exactly once,
 * and may do other work first.
 */
@FunctionalInterface
public interface Pending {
    Pending DONE = () -> {};

    void await();

    /** This, followed by {@code next} unless it throws. */
    default Pending then(Runnable next) {
        return () -> {
            await();
            next.run();
        };
    }
}
