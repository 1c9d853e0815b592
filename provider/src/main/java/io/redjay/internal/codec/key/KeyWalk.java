package io.redjay.internal.codec.key;

import io.redjay.internal.codec.types.CodecException;
import io.redjay.internal.codec.types.Limits;
import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One walk over a key, which copies the parts that identify it, and writes them too if there is somewhere to. */
final class KeyWalk {
    private static final Set<Class<?>> IMMUTABLE_CONTAINERS = Set.of(
            List.of().getClass(),
            List.of(1).getClass(),
            Set.of().getClass(),
            Set.of(1).getClass(),
            Map.of().getClass(),
            Map.of(1, 1).getClass(),
            Map.entry(1, 1).getClass(),
            Optional.class);

    private final KeyFormat format;
    private final @Nullable StringBuilder text;

    KeyWalk(KeyFormat format, @Nullable StringBuilder text) {
        this.format = format;
        this.text = text;
    }

    /** Returns a copy that a field of the declared type can hold; the value itself, if it is immutable. */
    @SuppressWarnings("JavaUtilDate") // Users key by them.
    @Nullable
    Object visit(@Nullable Object value, Class<?> declared, int depth) throws ReflectiveOperationException {
        if (value == null) {
            write("null");
            return null;
        }
        Scalar scalar = Scalar.of(value.getClass());
        if (scalar != null) {
            if (text != null) {
                writeLeaf(scalar.tag(), scalar.format().apply(value));
            }
            return value instanceof Date date ? date.clone() : value instanceof byte[] bytes ? bytes.clone() : value;
        }
        if (value instanceof Enum<?> constant) {
            format.classes.requireResolvable(constant.getDeclaringClass());
            writeLeaf(constant.getDeclaringClass().getName(), constant.name());
            return value;
        }
        if (value instanceof Class<?> type) {
            format.classes.requireResolvable(type);
            writeLeaf("class", type.getName());
            return value;
        }
        if (depth >= Limits.MAX_KEY_DEPTH) {
            throw new CodecException(
                    "it contains itself, or nests more than " + Limits.MAX_KEY_DEPTH + " levels; use a flatter key");
        }
        KeyContainer kind = KeyContainer.of(value);
        return kind == null ? visitFields(value, depth + 1) : visitParts(kind, value, declared, depth + 1);
    }

    @SuppressWarnings("ReferenceEquality") // an immutable part is its own copy
    private Object visitParts(KeyContainer kind, Object container, Class<?> declared, int depth)
            throws ReflectiveOperationException {
        Class<?> type = container.getClass();
        Class<?> partType = type.isArray() ? type.getComponentType() : Object.class;
        @Nullable Object[] parts = kind.parts(container);
        String[] terms = new String[parts.length];
        boolean same = IMMUTABLE_CONTAINERS.contains(type);
        // An int[] and an Integer[] with the same numbers are not equal.
        write(partType.isPrimitive() ? partType.getName() + "s" : kind.tag);
        write("(");
        int start = text == null ? 0 : text.length();
        for (int i = 0; i < parts.length; i++) {
            Object copy = visit(parts[i], partType, depth);
            same &= copy == parts[i];
            parts[i] = copy;
            if (text != null) {
                terms[i] = text.substring(start);
                text.setLength(start);
            }
        }
        if (text != null) {
            if (kind.isUnordered()) {
                Arrays.sort(terms);
            }
            write(String.join(",", terms));
            write(")");
        }
        return same ? container : kind.build(parts, type.isArray() ? type : declared);
    }

    @SuppressWarnings("ReferenceEquality") // an immutable part is its own copy
    private Object visitFields(Object key, int depth) throws ReflectiveOperationException {
        if (text == null && format.classes.isDeclaredImmutable(key.getClass())) {
            return key;
        }
        EqualsProbe probe = format.probe(key.getClass());
        KeyClass keyClass = probe.keyClass;
        @Nullable Object[] values = probe.identify(key);
        boolean same = keyClass.allFinal;
        writeName(keyClass.type.getName());
        write("(");
        String separator = "";
        for (int i = 0; i < values.length; i++) {
            Field field = keyClass.fields.get(i);
            if (values[i] != null) {
                write(separator);
                writeName(keyClass.name(i));
                write("=");
                separator = ",";
                Object copy = visit(values[i], field.getType(), depth);
                same &= copy == values[i];
                values[i] = copy;
            }
        }
        write(")");
        if (text != null) {
            probe.requireEqual(key, keyClass.build(values));
        }
        return same ? key : keyClass.copy(key, values);
    }

    private void writeLeaf(String tag, String value) {
        writeName(tag);
        write(":");
        writeName(value);
    }

    private void writeName(String name) {
        if (text != null) {
            KeyText.appendInTerm(text, name);
        }
    }

    private void write(String part) {
        if (text != null && text.append(part).length() > Limits.MAX_KEY_BYTES) {
            throw KeyText.tooLong();
        }
    }
}
