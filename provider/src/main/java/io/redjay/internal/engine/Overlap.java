package io.redjay.internal.engine;

import io.redjay.internal.store.RedisKey;
import io.redjay.internal.support.Pending;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Sends a bulk call in parts, so that the servers work while the caller does, with about one chunk in flight. A part is
 * a range of slots: neighbouring slots mostly share a primary, so more parts cost few more writes.
 */
final class Overlap<T> {
    private static final int RANGES = 3;
    private static final int MOST_PARTS_IN_FLIGHT = 2 * RANGES;
    private static final long MOST_BYTES = Chunks.MOST_BYTES / MOST_PARTS_IN_FLIGHT;

    /** A little over an even share, so that a call of one chunk ends with no part of a few items. */
    private static final int MOST_ITEMS = Chunks.MOST_ITEMS * 11 / 10 / MOST_PARTS_IN_FLIGHT;

    private final Function<List<T>, Pending> step;
    private final Queue<Pending> inFlight = new ArrayDeque<>();
    private final List<List<T>> parts = new ArrayList<>(RANGES);
    private final long[] bytes = new long[RANGES];

    private Overlap(Function<List<T>, Pending> step) {
        this.step = step;
        while (parts.size() < RANGES) {
            parts.add(new ArrayList<>());
        }
    }

    /** Gives {@code step} all that {@code source} adds, and returns when that is answered. */
    static <T> void run(Function<List<T>, Pending> step, Consumer<Overlap<T>> source) {
        Overlap<T> overlap = new Overlap<>(step);
        try {
            source.accept(overlap);
            overlap.finish();
        } catch (RuntimeException | Error first) {
            overlap.inFlight.forEach(sent -> awaitAfterFailure(sent, first));
            throw first;
        }
    }

    void add(T item, RedisKey id, long size) {
        int range = id.slotRange(RANGES);
        List<T> part = parts.get(range);
        part.add(item);
        bytes[range] += size;
        if (part.size() >= MOST_ITEMS || bytes[range] >= MOST_BYTES) {
            parts.set(range, new ArrayList<>(part.size()));
            bytes[range] = 0;
            send(part);
        }
    }

    private void finish() {
        if (inFlight.isEmpty()) {
            // A small call is one step, which a single server takes in one write.
            List<T> all = new ArrayList<>();
            parts.forEach(all::addAll);
            send(all);
        } else {
            parts.forEach(this::send);
        }
        awaitAllBut(0);
    }

    private void send(List<T> part) {
        if (!part.isEmpty()) {
            awaitAllBut(MOST_PARTS_IN_FLIGHT - 1);
            inFlight.add(step.apply(part));
        }
    }

    private void awaitAllBut(int steps) {
        while (inFlight.size() > steps) {
            inFlight.remove().await();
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
}
