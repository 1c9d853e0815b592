package io.redjay.internal.codec.graph;

import io.redjay.internal.codec.graph.Shape.Kind;
import io.redjay.internal.codec.types.ClassPolicy;
import io.redjay.internal.codec.types.CodecException;
import io.redjay.internal.codec.types.Limits;
import io.redjay.internal.codec.types.ReadStep;
import java.io.ObjectInputFilter;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads one graph from untrusted bytes. */
final class GraphReader extends Input {
    final Assembly assembly;

    private final Shapes shapes;
    private final List<NamedShape> classes = new ArrayList<>();
    private final @Nullable ObjectInputFilter jvmFilter = ClassPolicy.jvmFilter();

    /** Every element takes a byte, so all the counts together cannot honestly pass the length of the input. */
    private long elementsLeft;

    private int depth;
    private long references;

    GraphReader(Shapes shapes, byte[] bytes, int position, boolean cyclic) {
        super(bytes, position);
        this.shapes = shapes;
        this.elementsLeft = bytes.length;
        this.assembly = new Assembly(cyclic);
    }

    @Nullable
    Object readObject() throws ReflectiveOperationException {
        long tag = readUnsigned();
        if (tag == Shape.NULL) {
            return null;
        }
        references++;
        if (tag == Shape.REFERENCE) {
            return assembly.get(readUnsigned());
        }
        Shape shape = shape(tag);
        // Serial filters are not asked about strings.
        if (jvmFilter != null && shape.type != String.class) {
            consultFilter(shape.type, -1);
        }
        if (shape.kind == Kind.LEAF) {
            return shape.read(this);
        }
        if (++depth > Limits.MAX_DEPTH) {
            throw CodecException.tooDeep();
        }
        Object value = assembly.end(assembly.begin(), shape.read(this));
        depth--;
        return value;
    }

    /** Reads the tag that stands for a shape. */
    Shape readShape() {
        return shape(readUnsigned());
    }

    /** Reads the length of an array, or of a container that is backed by such an array. */
    int readCount(Class<?> arrayType) {
        long count = readUnsigned();
        if (count < 0 || count > elementsLeft) {
            throw CodecException.corrupt();
        }
        elementsLeft -= count;
        consultFilter(arrayType, count);
        return (int) count;
    }

    /** Gives the JVM's serial filter the say that it would have in an object stream. */
    void consultFilter(Class<?> type, long arrayLength) {
        if (jvmFilter != null) {
            ClassPolicy.consult(jvmFilter, new ReadStep(type, arrayLength, depth + 1L, references, position()));
        }
    }

    /** Records that the classes of this graph can be read. */
    void prove() {
        for (int i = 0; i < classes.size(); i++) {
            if (!classes.get(i).proven) {
                classes.get(i).proven = true;
            }
        }
    }

    private Shape shape(long tag) {
        if (tag == Shape.NEW_CLASS) {
            NamedShape shape = shapes.readHeader(this);
            classes.add(shape);
            return shape;
        }
        if (tag >= Shape.FIRST_CLASS && tag - Shape.FIRST_CLASS < classes.size()) {
            return classes.get((int) tag - Shape.FIRST_CLASS);
        }
        return Shapes.builtIn(tag);
    }
}
