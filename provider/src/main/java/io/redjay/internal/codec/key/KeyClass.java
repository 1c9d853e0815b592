package io.redjay.internal.codec.key;

import io.redjay.internal.codec.types.ClassPolicy;
import io.redjay.internal.codec.types.CodecException;
import io.redjay.internal.codec.types.Layout;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A user's class in a key: its fields, transient ones too, and how an instance is made from some of them.
 *
 * <p>Values travel as an array in the order of {@link #fields}, where null means that a field is left out.
 */
final class KeyClass {
    static final String REMEDY = "key by a string or a record of plain values, or configure a KeyEncoder";

    private static final int SENTINEL = 0x5EED_CAFE;

    final Class<?> type;
    final List<Field> fields;
    /** Whether this is a record whose {@code equals} is final, as the compiler's is. */
    final boolean mayHaveGeneratedEquals;
    /** The index of the field that {@code hashCode} returns, or -1. */
    final int hashField;

    final boolean allFinal;

    private final Layout layout;
    private final List<String> names;
    private final @Nullable Object[] defaults;
    /** A constructor that takes every field but the hash, and so can restore that. */
    private final @Nullable Constructor<?> hashingConstructor;

    private final int[] argumentOrder;

    KeyClass(Layout layout) throws ReflectiveOperationException {
        this.layout = layout;
        this.type = layout.type();
        this.fields = layout.fields();
        layout.requireOpenModules();
        if (ClassPolicy.isJdk(type) || !layout.isOpen()) {
            throw new CodecException(type, "has no canonical form, and its fields are closed to reflection; " + REMEDY);
        }
        Method equals = type.getMethod("equals", Object.class);
        if (equals.getDeclaringClass() == Object.class) {
            throw new CodecException(
                    type,
                    "is equal only to itself, so no other JVM could find its entry; give it equals and hashCode, "
                            + REMEDY);
        }
        this.mayHaveGeneratedEquals = type.isRecord() && Modifier.isFinal(equals.getModifiers());
        this.allFinal = layout.isFinal();
        this.defaults = fields.stream()
                .map(field -> Array.get(Array.newInstance(field.getType(), 1), 0))
                .toArray();
        this.names =
                fields.stream().map(field -> uniqueName(field, layout.fields())).toList();
        this.hashField = findHashField(layout);
        this.argumentOrder = findArgumentOrder(fields, hashField);
        this.hashingConstructor = hashField < 0 ? null : findConstructor(type, fields, argumentOrder);
    }

    @Nullable
    Object[] read(Object key) throws IllegalAccessException {
        return Layout.read(key, fields);
    }

    /** Returns whether leaving this value out would give the same instance. */
    boolean isDefault(int field, @Nullable Object value) {
        return value == null
                || (Objects.equals(defaults[field], value) && !(field == hashField && hashingConstructor != null));
    }

    /** Returns whether {@link #build} would have to return an instance without its hash. */
    boolean losesHash(@Nullable Object[] values) {
        return hashField >= 0 && values[hashField] == null && hashingConstructor == null;
    }

    /** Returns the name of a field, with its class's where it hides or is hidden by another. */
    String name(int field) {
        return names.get(field);
    }

    /** Returns the index of the field that has this {@link #name}, or -1. */
    int indexOf(String name) {
        return names.indexOf(name);
    }

    /** Returns a key from copies of its identifying values. Its primitives come along, since one may be its hash. */
    Object copy(Object key, @Nullable Object[] values) throws ReflectiveOperationException {
        for (int i = 0; i < values.length; i++) {
            if (values[i] == null && (i == hashField || defaults[i] != null)) {
                values[i] = fields.get(i).get(key);
            }
        }
        return build(values);
    }

    Object build(@Nullable Object[] values) throws ReflectiveOperationException {
        @Nullable Object[] complete = values.clone();
        for (int i = 0; i < complete.length; i++) {
            if (complete[i] == null) {
                complete[i] = defaults[i];
            }
        }
        if (hashingConstructor == null || values[hashField] != null) {
            return layout.build(fields, complete);
        }
        @Nullable Object[] arguments = new Object[argumentOrder.length];
        Arrays.setAll(arguments, i -> complete[argumentOrder[i]]);
        return hashingConstructor.newInstance(arguments);
    }

    private static String uniqueName(Field field, List<Field> fields) {
        boolean unique = fields.stream()
                        .filter(other -> other.getName().equals(field.getName()))
                        .count()
                == 1;
        return unique ? field.getName() : field.getDeclaringClass().getName() + "." + field.getName();
    }

    private static int findHashField(Layout layout) throws ReflectiveOperationException {
        List<Field> fields = layout.fields();
        for (int i = 0; i < fields.size() && fields.size() > 1 && !layout.type().isRecord(); i++) {
            Class<?> declared = fields.get(i).getType();
            if ((declared == int.class || declared == Integer.class)
                    && hashesTo(layout.build(List.of(fields.get(i)), new Object[] {SENTINEL}), SENTINEL)) {
                return i;
            }
        }
        return -1;
    }

    private static boolean hashesTo(Object blank, int expected) {
        try {
            return blank.hashCode() == expected;
        } catch (RuntimeException needsOtherFields) {
            return false;
        }
    }

    /** Returns the fields but the hash as they are declared, which is how a constructor usually takes them. */
    private static int[] findArgumentOrder(List<Field> fields, int hashField) {
        List<Field> declared = fields.stream()
                .map(Field::getDeclaringClass)
                .distinct()
                .flatMap(owner -> Arrays.stream(owner.getDeclaredFields()))
                .toList();
        return declared.stream()
                .mapToInt(fields::indexOf)
                .filter(index -> index >= 0 && index != hashField)
                .toArray();
    }

    private static @Nullable Constructor<?> findConstructor(Class<?> type, List<Field> fields, int[] order) {
        Object[] wanted =
                IntStream.of(order).mapToObj(i -> fields.get(i).getType()).toArray();
        return Arrays.stream(type.getDeclaredConstructors())
                .filter(candidate ->
                        Arrays.equals(candidate.getParameterTypes(), wanted) && candidate.trySetAccessible())
                .findFirst()
                .orElse(null);
    }
}
