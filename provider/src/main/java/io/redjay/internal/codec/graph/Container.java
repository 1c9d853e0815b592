package io.redjay.internal.codec.graph;

import java.util.function.Function;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A JDK object that is no more than its parts: the elements of a collection, or a map's keys and values in turn.
 * Subclasses say how one is put together, once for reading and copying alike.
 */
abstract class Container extends Shape {
    private final Function<Object, @Nullable Object[]> toParts;
    private final LongUnaryOperator heap;
    private final boolean mutable;

    /** {@code heap} gives the container's own size from the number of its parts. */
    Container(
            int tag,
            Class<?> type,
            Kind kind,
            boolean mutable,
            Function<Object, @Nullable Object[]> toParts,
            LongUnaryOperator heap) {
        super(tag, type, kind);
        this.mutable = mutable;
        this.toParts = toParts;
        this.heap = heap;
    }

    abstract Object assemble(int count, Parts parts, Assembly assembly) throws ReflectiveOperationException;

    @Override
    void write(Object value, GraphWriter out) throws ReflectiveOperationException {
        // A snapshot, so that the count is right even for a concurrent collection.
        out.writeParts(toParts.apply(value));
    }

    @Override
    final Object read(GraphReader in) throws ReflectiveOperationException {
        return assemble(in.readCount(Object[].class), i -> in.readObject(), in.assembly);
    }

    @Override
    Object copy(Object value, GraphCopier copier) throws ReflectiveOperationException {
        @Nullable Object[] originals = toParts.apply(value);
        return assemble(originals.length, i -> copier.copy(originals[i]), copier.assembly);
    }

    @Override
    void survey(Object value, Survey survey) throws ReflectiveOperationException {
        @Nullable Object[] parts = toParts.apply(value);
        survey.add(heap.applyAsLong(parts.length), mutable && !survey.isHidden(value));
        survey.visitAll(parts);
    }
}
