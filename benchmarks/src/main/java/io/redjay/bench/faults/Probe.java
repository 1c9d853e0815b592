package io.redjay.bench.faults;

import io.redjay.bench.faults.Sighting.Answer;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;

/** A thread that makes one kind of call again and again, and notes what came of each. */
final class Probe {
    static final Duration PAUSE = Duration.ofMillis(10);

    private final Supplier<Answer> call;
    private final Queue<Sighting> sightings = new ConcurrentLinkedQueue<>();
    private volatile boolean stopped;

    Probe(Supplier<Answer> call) {
        this.call = call;
    }

    void start() {
        Thread thread = new Thread(() -> {
            while (!stopped) {
                sightings.add(sight(call));
                LockSupport.parkNanos(PAUSE.toNanos());
            }
        });
        thread.setDaemon(true);
        thread.start();
    }

    static Sighting sight(Supplier<Answer> call) {
        long start = System.nanoTime();
        Answer answer;
        try {
            answer = call.get();
        } catch (RuntimeException e) {
            answer = Answer.ERROR;
        }
        return new Sighting(start, System.nanoTime(), answer);
    }

    /** Returns the calls that have ended. */
    List<Sighting> sightings() {
        return List.copyOf(sightings);
    }

    void stop() {
        stopped = true;
    }
}
