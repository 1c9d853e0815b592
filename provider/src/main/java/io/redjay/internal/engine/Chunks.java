package io.redjay.internal.engine;

import io.redjay.internal.support.Pending;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ToLongFunction;

/** Cuts a bulk call into steps, so that its memory is bounded and each step ends well within the time-out. */
final class Chunks {
    private static final int MOST_ITEMS = 1000;
    private static final long MOST_BYTES = 4 << 20;
    private static final int OVERLAPPING_STEPS = 3;

    private Chunks() {}

    static <T> void each(Iterable<? extends T> items, Consumer<List<T>> step) {
        Chunks.<T, T>each(items, item -> item, item -> 0, step);
    }

    static void ofChanges(List<Change> changes, Consumer<List<Change>> step) {
        each(changes, (Change change) -> change, Change::bytes, step);
    }

    /** Prepares each item only when its chunk is due. */
    static <S, T> void each(
            Iterable<? extends S> items, Function<S, T> prepare, ToLongFunction<T> bytesOf, Consumer<List<T>> step) {
        cut(items, 1, prepare, bytesOf, step);
    }

    /** Has as much in flight as one chunk, but in parts, so that the servers work while the next part is prepared. */
    static <S, T> void overlapping(
            Iterable<? extends S> items,
            Function<S, T> prepare,
            ToLongFunction<T> bytesOf,
            Function<List<T>, Pending> step) {
        Queue<Pending> inFlight = new ArrayDeque<>();
        try {
            cut(items, OVERLAPPING_STEPS, prepare, bytesOf, chunk -> {
                if (inFlight.size() == OVERLAPPING_STEPS) {
                    inFlight.remove().await();
                }
                inFlight.add(step.apply(chunk));
            });
            while (!inFlight.isEmpty()) {
                inFlight.remove().await();
            }
        } catch (RuntimeException | Error first) {
            inFlight.forEach(sent -> awaitAfterFailure(sent, first));
            throw first;
        }
    }

    /** A write that was sent must still drop its near copies and reach its listeners. */
    private static void awaitAfterFailure(Pending sent, Throwable first) {
        try {
            sent.await();
        } catch (RuntimeException later) {
            if (later != first) {
                first.addSuppressed(later);
            }
        }
    }

    private static <S, T> void cut(
            Iterable<? extends S> items,
            int parts,
            Function<S, T> prepare,
            ToLongFunction<T> bytesOf,
            Consumer<List<T>> step) {
        List<T> chunk = new ArrayList<>();
        long bytes = 0;
        for (S item : items) {
            T prepared = prepare.apply(item);
            chunk.add(prepared);
            bytes += bytesOf.applyAsLong(prepared);
            if (chunk.size() * parts >= MOST_ITEMS || bytes * parts >= MOST_BYTES) {
                step.accept(chunk);
                chunk = new ArrayList<>(chunk.size());
                bytes = 0;
            }
        }
        if (!chunk.isEmpty()) {
            step.accept(chunk);
        }
    }
}
