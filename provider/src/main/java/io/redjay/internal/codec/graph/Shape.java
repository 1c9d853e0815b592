package io.redjay.internal.codec.graph;

import org.jspecify.annotations.Nullable;

/**
 * How the instances of one class are written, read, copied and measured. The four stand side by side in each
 * subclass, because a copy has to be what reading would have made.
 */
abstract class Shape {
    static final int NULL = 0;
    static final int REFERENCE = 1;
    static final int NEW_CLASS = 2;
    /** The tag of the first class that a value names; those that follow count on from here. */
    static final int FIRST_CLASS = 96;

    /** What the walkers must know of a shape. */
    enum Kind {
        /** Immutable and without parts: never tracked by identity, never copied. */
        LEAF,
        /** Exists before its parts do, so they may refer back to it. */
        FILLED,
        /** Is constructed from its finished parts. */
        BUILT
    }

    final int tag;
    final Class<?> type;
    final Kind kind;

    Shape(int tag, Class<?> type, Kind kind) {
        this.tag = tag;
        this.type = type;
        this.kind = kind;
    }

    abstract void write(Object value, GraphWriter out) throws ReflectiveOperationException;

    /** A {@link Kind#FILLED} shape reports its instance to {@link Assembly#created} before it reads any part. */
    abstract Object read(GraphReader in) throws ReflectiveOperationException;

    /** Reports its instance as {@link #read} does. */
    abstract Object copy(Object value, GraphCopier copier) throws ReflectiveOperationException;

    /** Adds the value's own bytes, says whether it is mutable, and visits its parts. */
    abstract void survey(Object value, Survey survey) throws ReflectiveOperationException;

    /** Something that makes the next part of a container: by reading it, or by copying it. */
    interface Parts {
        @Nullable
        Object get(int index) throws ReflectiveOperationException;

        default @Nullable Object[] take(int count) throws ReflectiveOperationException {
            @Nullable Object[] parts = new Object[count];
            for (int i = 0; i < count; i++) {
                parts[i] = get(i);
            }
            return parts;
        }
    }
}
