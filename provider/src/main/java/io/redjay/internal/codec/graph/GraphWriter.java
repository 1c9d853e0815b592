package io.redjay.internal.codec.graph;

import io.redjay.internal.codec.graph.Shape.Kind;
import io.redjay.internal.codec.types.CodecException;
import io.redjay.internal.codec.types.Limits;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes one graph: each object as a tag and its parts, and as a reference when it comes again. */
final class GraphWriter extends Output {
    final Shapes shapes;

    /** Whether some object contains itself. */
    boolean cyclic;
    /** Whether reading runs a {@code readResolve} method. */
    boolean resolves;
    /** Whether the graph has a class that has never been read back. */
    boolean unproven;

    private @Nullable Tracking tracking;
    private int depth;

    /** What only a graph of more than one leaf needs. */
    private static final class Tracking {
        final Identities objects = new Identities();
        final List<Shape> classes = new ArrayList<>();
        /** The numbers of the objects being written, outermost first. */
        int[] open = new int[8];
    }

    GraphWriter(Shapes shapes, int capacity, long limit) {
        super(capacity, limit);
        this.shapes = shapes;
    }

    void writeObject(@Nullable Object value) throws ReflectiveOperationException {
        if (value == null) {
            write(Shape.NULL);
        } else {
            writeObject(value, shapes.of(value));
        }
    }

    void writeObject(Object value, Shape shape) throws ReflectiveOperationException {
        if (shape.kind == Kind.LEAF || (depth == 0 && shape instanceof Leaf<?>)) {
            writeTag(shape);
            shape.write(value, this);
            return;
        }
        Tracking known = tracking();
        int number = known.objects.meet(value);
        if (number >= 0) {
            writeReference(number, shape, known);
            return;
        }
        if (depth == Limits.MAX_DEPTH) {
            throw CodecException.tooDeep();
        }
        if (depth == known.open.length) {
            known.open = Arrays.copyOf(known.open, 2 * depth);
        }
        known.open[depth++] = known.objects.size() - 1;
        writeTag(shape);
        shape.write(value, this);
        depth--;
    }

    /** Writes the parts of a container after their count. */
    void writeParts(@Nullable Object[] parts) throws ReflectiveOperationException {
        writeUnsigned(parts.length);
        for (Object part : parts) {
            writeObject(part);
        }
    }

    void writeOptional(boolean present, long value) {
        write(present ? 1 : 0);
        if (present) {
            writeSigned(value);
        }
    }

    /** Writes the tag that stands for a shape; the first time, a class's name and fingerprint. */
    void writeTag(Shape shape) {
        if (!(shape instanceof NamedShape named)) {
            write(shape.tag);
            return;
        }
        List<Shape> classes = tracking().classes;
        int index = classes.indexOf(shape);
        if (index >= 0) {
            writeUnsigned((long) Shape.FIRST_CLASS + index);
        } else {
            classes.add(shape);
            unproven |= !named.proven;
            write(Shape.NEW_CLASS);
            write(named.header);
        }
    }

    private void writeReference(int number, Shape shape, Tracking known) {
        if (Arrays.binarySearch(known.open, 0, depth, number) >= 0) {
            if (shape.kind == Kind.BUILT) {
                throw isSerializedInPlace(shape.type)
                        ? NeedsJdkSerialization.SIGNAL
                        : new CodecException(
                                shape.type,
                                "is made from its contents, so they cannot refer back to it; use an ordinary class or a mutable collection there");
            }
            cyclic = true;
        }
        write(Shape.REFERENCE);
        writeUnsigned(number);
    }

    /** The older wrappers, unlike records and {@code List.of}, can be part of a cycle in an object stream. */
    private static boolean isSerializedInPlace(Class<?> type) {
        return type.getEnclosingClass() == Collections.class || type.getEnclosingClass() == Arrays.class;
    }

    private Tracking tracking() {
        if (tracking == null) {
            tracking = new Tracking();
        }
        return tracking;
    }
}
