package io.redjay.internal.codec.graph;

import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A JDK value that holds no object of the user's: a number, a string, a date, an array of primitives. */
final class Leaf<T> extends Shape {
    private final Class<T> javaType;
    private final BiConsumer<GraphWriter, T> writer;
    private final Function<GraphReader, T> reader;
    private final ToLongFunction<T> heap;
    private final @Nullable UnaryOperator<T> cloner;

    /** A null {@code cloner} means that the type is immutable. */
    Leaf(
            int tag,
            Class<T> type,
            Kind kind,
            BiConsumer<GraphWriter, T> writer,
            Function<GraphReader, T> reader,
            ToLongFunction<T> heap,
            @Nullable UnaryOperator<T> cloner) {
        super(tag, type, kind);
        this.javaType = type;
        this.writer = writer;
        this.reader = reader;
        this.heap = heap;
        this.cloner = cloner;
    }

    @Override
    void write(Object value, GraphWriter out) {
        writer.accept(out, javaType.cast(value));
    }

    @Override
    Object read(GraphReader in) {
        return reader.apply(in);
    }

    @Override
    Object copy(Object value, GraphCopier copier) {
        return cloner == null ? value : cloner.apply(javaType.cast(value));
    }

    @Override
    void survey(Object value, Survey survey) {
        survey.add(heap.applyAsLong(javaType.cast(value)), cloner != null);
    }
}
