package io.redjay.internal.codec.types;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;

/** Sizes of objects on a 64-bit HotSpot heap. */
public final class HeapSize {
    /** References are compressed in heaps under 32 GB, where the JVM publishes how. */
    private static final int REFERENCE = System.getProperty("java.vm.compressedOopsMode") != null ? 4 : 8;

    private static final int HEADER = 12;
    private static final int ARRAY_HEADER = 16;
    private static final long STRING = shallow(String.class);
    private static final int SHORT_TEXT = 64;
    private static final Class<?> LATIN_1_CHARS = "a".chars().spliterator().getClass();

    /** The JDK has one spliterator class for each way of storing a string, which saves reading a long one. */
    private static final boolean CLASS_TELLS_WIDTH =
            "\u0100".chars().spliterator().getClass() != LATIN_1_CHARS;

    private HeapSize() {}

    /** Returns the size of an instance without what it refers to. Slow: callers keep the answer. */
    public static long shallow(Class<?> type) {
        long bytes = HEADER;
        for (Class<?> c = type; c != null; c = c.getSuperclass()) {
            for (Field field : c.getDeclaredFields()) {
                bytes += Modifier.isStatic(field.getModifiers()) ? 0 : width(field.getType());
            }
        }
        return align(bytes);
    }

    /** Returns the size of an object with so many reference fields and bytes of primitive fields. */
    public static long object(int references, int primitiveBytes) {
        return align(HEADER + (long) references * REFERENCE + primitiveBytes);
    }

    /** Returns the size of an array of references, without what they refer to. */
    public static long references(long length) {
        return align(ARRAY_HEADER + length * REFERENCE);
    }

    /** Returns the size of a byte array. */
    public static long bytes(long length) {
        return align(ARRAY_HEADER + length);
    }

    /** Returns the size of any array, without what it refers to. */
    public static long array(Object array) {
        return bytes((long) Array.getLength(array) * width(array.getClass().getComponentType()));
    }

    /** Returns the size of a string, in a time that does not grow with it. */
    public static long string(String text) {
        return STRING + bytes(isLatin1(text) ? text.length() : 2L * text.length());
    }

    /** Returns whether every character fits in a byte, which is how the JVM then stores it. */
    public static boolean isLatin1(String text) {
        if (text.length() > SHORT_TEXT && CLASS_TELLS_WIDTH) {
            return text.chars().spliterator().getClass() == LATIN_1_CHARS;
        }
        int all = 0;
        for (int i = 0; i < text.length(); i++) {
            all |= text.charAt(i);
        }
        return all <= 0xFF;
    }

    /** Returns the bytes that a field or array element of this type takes. */
    public static int width(Class<?> type) {
        if (!type.isPrimitive()) {
            return REFERENCE;
        } else if (type == byte.class || type == boolean.class) {
            return 1;
        } else if (type == short.class || type == char.class) {
            return 2;
        }
        return type == int.class || type == float.class ? 4 : 8;
    }

    private static long align(long bytes) {
        return (bytes + 7) & -8L;
    }
}
