package io.redjay.internal.codec.graph;

import io.redjay.internal.codec.types.ClassPolicy;
import io.redjay.internal.codec.types.CodecException;
import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The built-in format, for graphs of records, plain classes, enums and the JDK's common values and collections.
 * Thread-safe.
 */
public final class GraphFormat {
    /** The second byte of a stored graph. The two bits below are added to it. */
    public static final int KIND = 0x10;

    private static final int CYCLIC = 1;
    private static final int RESOLVES = 2;
    private static final int HEADER = 2;

    /** A long leaf is one large write, after which its buffer is exactly full, and so is not copied. */
    private static final int LEAF_CAPACITY = 8;

    private static final int GRAPH_CAPACITY = 512;

    private final Shapes shapes;

    /** How to make copies of one graph. */
    public interface Plan {
        Object copy(Object original) throws IOException, ReflectiveOperationException;
    }

    private final Plan[] plans = {plan(false, false), plan(true, false), plan(true, true)};

    public GraphFormat(ClassPolicy classes) {
        this.shapes = new Shapes(classes);
    }

    /** Returns whether the second byte of a stored value marks this format. */
    public static boolean owns(int kind) {
        return (kind & ~(CYCLIC | RESOLVES)) == KIND;
    }

    /** Returns the version, the kind and the graph; or null if only JDK serialization can keep it. */
    @SuppressWarnings("ReferenceEquality") // each shape has one instance
    public byte @Nullable [] write(int version, Object value, long limit) throws ReflectiveOperationException {
        Shape shape = shapes.of(value);
        if (shape == Leaves.STRING && value instanceof String text) {
            return writeText(version, text, limit);
        }
        GraphWriter out = new GraphWriter(shapes, shape instanceof Leaf<?> ? LEAF_CAPACITY : GRAPH_CAPACITY, limit);
        out.write(version);
        out.write(KIND);
        try {
            out.writeObject(value, shape);
        } catch (NeedsJdkSerialization signal) {
            return null;
        }
        byte[] bytes = out.finish();
        bytes[1] |= (byte) ((out.cyclic ? CYCLIC : 0) | (out.resolves ? RESOLVES : 0));
        if (out.unproven || out.cyclic || ClassPolicy.jvmFilter() != null) {
            // Only reading shows what constructors, hooks and the JVM's filter make of it.
            read(bytes);
        }
        return bytes;
    }

    /** The commonest value needs nothing of what keeps track of a graph. Plain text fills the buffer exactly. */
    private static byte[] writeText(int version, String text, long limit) {
        Output out = new Output(HEADER + 1 + Output.sizeOfUnsigned(2L * text.length()) + text.length(), limit);
        out.write(version);
        out.write(KIND);
        out.write(Leaves.STRING.tag);
        out.writeString(text);
        return out.finish();
    }

    public Object read(byte[] bytes) throws ReflectiveOperationException {
        if (bytes[HEADER] == Leaves.STRING.tag) {
            Input in = new Input(bytes, HEADER + 1);
            String text = in.readString();
            in.finish();
            return text;
        }
        GraphReader in = new GraphReader(shapes, bytes, HEADER, (bytes[1] & CYCLIC) != 0);
        Object value = in.readObject();
        in.finish();
        if (value == null) {
            throw CodecException.corrupt();
        }
        in.assembly.finish();
        in.prove();
        return value;
    }

    /** Walks a graph that nobody else holds. */
    public Survey survey(Object value) throws ReflectiveOperationException {
        Survey survey = new Survey(shapes);
        survey.visit(value);
        return survey;
    }

    /** Returns how to copy the graph that was read from this kind of value, or null if it must be read again. */
    public @Nullable Plan plan(Survey survey, int kind) {
        // What readResolve returned may be a singleton, or differ each time.
        if (!owns(kind) || (kind & RESOLVES) != 0 || !survey.isCopyable()) {
            return null;
        }
        return plans[(kind & CYCLIC) != 0 ? 2 : survey.isShared() ? 1 : 0];
    }

    private Plan plan(boolean shared, boolean cyclic) {
        return original -> {
            GraphCopier copier = new GraphCopier(shapes, shared, cyclic);
            Object copy = Objects.requireNonNull(copier.copy(original));
            copier.assembly.finish();
            return copy;
        };
    }
}
