package io.redjay.tck;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Phaser;
import java.util.function.IntFunction;

/** Callers that start together, each on a thread of its own. */
public final class Threads<T> {
    private final List<Thread> threads = new ArrayList<>();
    private final List<CompletableFuture<T>> results = new ArrayList<>();

    /** @param work is given the caller's number */
    public Threads(int count, IntFunction<T> work) {
        Phaser start = new Phaser(count);
        for (int i = 0; i < count; i++) {
            int number = i;
            results.add(CompletableFuture.supplyAsync(
                    () -> {
                        start.arriveAndAwaitAdvance();
                        return work.apply(number);
                    },
                    task -> threads.add(new Thread(task))));
        }
        for (Thread thread : threads) {
            thread.setDaemon(true);
            thread.start();
        }
    }

    public static <T> List<T> race(int count, IntFunction<T> work) {
        return new Threads<>(count, work).results();
    }

    /** Whether every caller is parked somewhere inside Redjay, or in the code that it has called. */
    public boolean allWaitInRedjay() {
        return threads.stream().allMatch(Threads::waitsInRedjay);
    }

    public List<T> results() {
        return results.stream().map(CompletableFuture::join).toList();
    }

    private static boolean waitsInRedjay(Thread thread) {
        return thread.getState() != Thread.State.RUNNABLE
                && List.of(thread.getStackTrace()).stream()
                        .anyMatch(frame -> frame.getClassName().startsWith("io.redjay.internal."));
    }
}
