package io.redjay.internal.engine;

import io.redjay.internal.store.RedisKey;
import io.redjay.internal.support.Failures;
import io.redjay.internal.support.Pending;
import io.redjay.internal.support.Wait;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Queue;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Sends a bulk call in parts, so that the servers work while the caller does, with about one chunk in flight. A part is
 * a range of slots: neighbouring slots mostly share a primary, so more parts cost few more writes.
 *
 * @param <S> what the caller has
 * @param <T> what is sent
 */
final class Overlap<S, T> implements Pending {
    private static final int RANGES = 3;
    private static final int MOST_PARTS_IN_FLIGHT = 2 * RANGES;
    private static final long MOST_BYTES = Chunks.MOST_BYTES / MOST_PARTS_IN_FLIGHT;
    /** A little over an even share, so that a call of one chunk ends with no part of a few items. */
    private static final int MOST_ITEMS = Chunks.MOST_ITEMS * 11 / 10 / MOST_PARTS_IN_FLIGHT;

    private final Iterator<? extends S> source;
    private final BiConsumer<S, Overlap<S, T>> prepare;
    private final Function<List<T>, Pending> step;
    private final Queue<Pending> inFlight = new ArrayDeque<>();
    private final Queue<List<T>> ready = new ArrayDeque<>();
    private final List<List<T>> parts = new ArrayList<>(RANGES);
    private final long[] bytes = new long[RANGES];
    private boolean exhausted;
    private @Nullable Throwable failure;

    /** Gives {@code step} all that {@code prepare} adds, and ends when that is answered. It begins with its first advance. */
    Overlap(Iterable<? extends S> source, BiConsumer<S, Overlap<S, T>> prepare, Function<List<T>, Pending> step) {
        this.source = source.iterator();
        this.prepare = prepare;
        this.step = step;
        while (parts.size() < RANGES) {
            parts.add(new ArrayList<>());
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
            ready.add(part);
        }
    }

    /** After a failure nothing more is sent, but a write that was must still drop its near copies and reach its listeners. */
    @Override
    @SuppressWarnings("ReferenceEquality") // a throwable cannot suppress itself
    public @Nullable Wait advance() {
        while (hasMoreToSend() || !inFlight.isEmpty()) {
            try {
                if (hasMoreToSend() && ready.isEmpty()) {
                    prepareSome();
                } else if (hasMoreToSend() && inFlight.size() < MOST_PARTS_IN_FLIGHT) {
                    inFlight.add(step.apply(ready.remove()));
                } else {
                    Wait wait = advanceOldest();
                    if (wait != null) {
                        return wait;
                    }
                }
            } catch (Throwable thrown) {
                if (failure == null) {
                    failure = thrown;
                } else if (failure != thrown) {
                    failure.addSuppressed(thrown);
                }
            }
        }
        if (failure != null) {
            throw Failures.rethrow(failure);
        }
        return null;
    }

    private boolean hasMoreToSend() {
        return failure == null && (!exhausted || !ready.isEmpty());
    }

    private void prepareSome() {
        while (ready.isEmpty() && source.hasNext()) {
            prepare.accept(source.next(), this);
        }
        if (ready.isEmpty()) {
            exhausted = true;
            if (inFlight.isEmpty()) {
                // A small call is one step, which a single server takes in one write.
                List<T> all = new ArrayList<>();
                parts.forEach(all::addAll);
                ready.add(all);
            } else {
                ready.addAll(parts);
            }
            ready.removeIf(List::isEmpty);
        }
    }

    private @Nullable Wait advanceOldest() {
        Wait wait = null;
        try {
            wait = inFlight.element().advance();
            return wait;
        } finally {
            if (wait == null) {
                inFlight.remove();
            }
        }
    }
}
