package io.redjay.internal.engine;

import io.redjay.internal.support.Pending;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ToLongFunction;

/** Cuts a bulk call into steps, so that its memory is bounded and each step ends well within the time-out. */
final class Chunks<T> {
    static final int MOST_ITEMS = 1000;
    static final long MOST_BYTES = 4 << 20;

    private final ToLongFunction<T> bytesOf;
    private final Consumer<List<T>> step;
    private List<T> chunk = new ArrayList<>();
    private long bytes;

    Chunks(ToLongFunction<T> bytesOf, Consumer<List<T>> step) {
        this.bytesOf = bytesOf;
        this.step = step;
    }

    static <T> void each(Iterable<? extends T> items, Consumer<List<T>> step) {
        Chunks.<T, T>each(items, item -> item, item -> 0, step);
    }

    /** Begins a step for each chunk in turn. */
    static <T> Pending inTurn(List<T> items, ToLongFunction<T> bytesOf, Function<List<T>, Pending> step) {
        List<List<T>> chunks = new ArrayList<>(1);
        each(items, (T item) -> item, bytesOf, chunks::add);
        return Pending.each(chunks, step);
    }

    /** Prepares each item only when its chunk is due. */
    static <S, T> void each(
            Iterable<? extends S> items, Function<S, T> prepare, ToLongFunction<T> bytesOf, Consumer<List<T>> step) {
        Chunks<T> chunks = new Chunks<>(bytesOf, step);
        items.forEach(item -> chunks.add(prepare.apply(item)));
        chunks.flush();
    }

    void add(T item) {
        chunk.add(item);
        bytes += bytesOf.applyAsLong(item);
        if (chunk.size() >= MOST_ITEMS || bytes >= MOST_BYTES) {
            flush();
        }
    }

    /** Must follow the last item. */
    void flush() {
        if (!chunk.isEmpty()) {
            step.accept(chunk);
            chunk = new ArrayList<>();
            bytes = 0;
        }
    }
}
