package io.redjay.testkit;

import java.time.Duration;
import java.util.Optional;
import java.util.function.Supplier;

/** Waits for a state that a server does not announce. */
final class Poll {
    private static final Duration PATIENCE = Duration.ofSeconds(60);
    private static final long LONGEST_PAUSE_MILLIS = 40;

    private Poll() {}

    /** Returns once {@code obstacle} finds none. On a time-out, the last obstacle is the explanation. */
    static void until(String goal, Supplier<Optional<String>> obstacle) {
        long start = System.nanoTime();
        long pauseMillis = 2;
        for (Optional<String> last = obstacle.get(); last.isPresent(); last = obstacle.get()) {
            if (System.nanoTime() - start > PATIENCE.toNanos()) {
                throw new IllegalStateException(
                        "Waited " + PATIENCE.toSeconds() + " s for " + goal + ", but " + last.get());
            }
            try {
                Thread.sleep(pauseMillis);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new IllegalStateException("Interrupted while waiting for " + goal + ": " + last.get(), e);
            }
            pauseMillis = Math.min(pauseMillis + 2, LONGEST_PAUSE_MILLIS);
        }
    }
}
