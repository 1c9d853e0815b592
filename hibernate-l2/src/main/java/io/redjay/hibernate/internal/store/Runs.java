package io.redjay.hibernate.internal.store;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;

/** Cuts a list into runs that Redis can take at once. A run ends with the element that reaches either limit. */
record Runs(int mostElements, long mostBytes) {
    <T> void forEach(List<T> elements, ToLongFunction<T> bytesOf, Consumer<List<T>> run) {
        int first = 0;
        long bytes = 0;
        for (int next = 1; next <= elements.size(); next++) {
            bytes += bytesOf.applyAsLong(elements.get(next - 1));
            if (next == elements.size() || next - first == mostElements || bytes >= mostBytes) {
                run.accept(elements.subList(first, next));
                first = next;
                bytes = 0;
            }
        }
    }
}
