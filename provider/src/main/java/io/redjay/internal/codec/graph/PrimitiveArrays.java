package io.redjay.internal.codec.graph;

import io.redjay.internal.codec.graph.Shape.Kind;
import io.redjay.internal.codec.types.HeapSize;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;

/** The table of shapes for arrays of primitives. The tags are part of the storage format. */
final class PrimitiveArrays {
    static final List<Shape> ALL = List.of(
            new Leaf<>(
                    45,
                    byte[].class,
                    Kind.BUILT,
                    Output::writeBlock,
                    PrimitiveArrays::readBytes,
                    HeapSize::array,
                    byte[]::clone),
            array(
                    46,
                    short[].class,
                    short[]::new,
                    short[]::clone,
                    (bytes, array) -> bytes.asShortBuffer().put(array),
                    (bytes, array) -> bytes.asShortBuffer().get(array)),
            array(
                    47,
                    char[].class,
                    char[]::new,
                    char[]::clone,
                    (bytes, array) -> bytes.asCharBuffer().put(array),
                    (bytes, array) -> bytes.asCharBuffer().get(array)),
            array(
                    48,
                    int[].class,
                    int[]::new,
                    int[]::clone,
                    (bytes, array) -> bytes.asIntBuffer().put(array),
                    (bytes, array) -> bytes.asIntBuffer().get(array)),
            array(
                    49,
                    long[].class,
                    long[]::new,
                    long[]::clone,
                    (bytes, array) -> bytes.asLongBuffer().put(array),
                    (bytes, array) -> bytes.asLongBuffer().get(array)),
            array(
                    50,
                    float[].class,
                    float[]::new,
                    float[]::clone,
                    (bytes, array) -> bytes.asFloatBuffer().put(array),
                    (bytes, array) -> bytes.asFloatBuffer().get(array)),
            array(
                    51,
                    double[].class,
                    double[]::new,
                    double[]::clone,
                    (bytes, array) -> bytes.asDoubleBuffer().put(array),
                    (bytes, array) -> bytes.asDoubleBuffer().get(array)),
            array(
                    52,
                    boolean[].class,
                    boolean[]::new,
                    boolean[]::clone,
                    PrimitiveArrays::putFlags,
                    PrimitiveArrays::getFlags));

    private PrimitiveArrays() {}

    private static <T> Shape array(
            int tag,
            Class<T> type,
            IntFunction<T> factory,
            UnaryOperator<T> cloner,
            BiConsumer<ByteBuffer, T> put,
            BiConsumer<ByteBuffer, T> get) {
        long width = HeapSize.width(type.getComponentType());
        return new Leaf<>(
                tag,
                type,
                Kind.BUILT,
                (out, array) -> {
                    out.writeUnsigned(Array.getLength(array));
                    put.accept(out.claim(Array.getLength(array) * width), array);
                },
                in -> {
                    int length = in.readCount(type);
                    ByteBuffer bytes = in.take(length * width);
                    T array = factory.apply(length);
                    get.accept(bytes, array);
                    return array;
                },
                HeapSize::array,
                cloner);
    }

    /** The commonest large value: one copy, into an array that is not zeroed first. */
    private static byte[] readBytes(GraphReader in) {
        byte[] bytes = in.readBlock();
        in.consultFilter(byte[].class, bytes.length);
        return bytes;
    }

    private static void putFlags(ByteBuffer bytes, boolean[] flags) {
        for (boolean flag : flags) {
            bytes.put((byte) (flag ? 1 : 0));
        }
    }

    private static void getFlags(ByteBuffer bytes, boolean[] flags) {
        for (int i = 0; i < flags.length; i++) {
            flags[i] = bytes.get() != 0;
        }
    }
}
