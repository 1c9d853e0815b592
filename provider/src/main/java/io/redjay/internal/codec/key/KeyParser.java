package io.redjay.internal.codec.key;

import io.redjay.internal.codec.types.CodecException;
import io.redjay.internal.codec.types.Limits;
import java.sql.Time;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads one term from untrusted text. It may accept more than is canonical; the caller writes the key again. */
final class KeyParser {
    private static final Map<String, Class<?>> PRIMITIVE_ARRAYS = Map.of(
            "booleans", boolean[].class,
            "shorts", short[].class,
            "chars", char[].class,
            "ints", int[].class,
            "longs", long[].class,
            "floats", float[].class,
            "doubles", double[].class);

    private final KeyFormat format;
    private final String text;
    private int position = 1;

    KeyParser(KeyFormat format, String text) {
        this.format = format;
        this.text = text;
    }

    Object parse(Class<?> keyType) throws ReflectiveOperationException {
        return Objects.requireNonNull(term(keyType, 0));
    }

    private @Nullable Object term(Class<?> declared, int depth) throws ReflectiveOperationException {
        String tag = until(":(,)");
        if (accept(':')) {
            return leaf(tag, until(",)"), declared);
        }
        if (tag.equals("null")) {
            return null;
        }
        if (!accept('(') || depth >= Limits.MAX_KEY_DEPTH) {
            throw CodecException.corrupt();
        }
        KeyContainer kind = PRIMITIVE_ARRAYS.containsKey(tag) ? KeyContainer.ARRAY : KeyContainer.named(tag);
        return kind == null
                ? fields(format.probe(format.classes.resolve(tag)).keyClass, depth + 1)
                : parts(kind, PRIMITIVE_ARRAYS.getOrDefault(tag, declared), depth + 1);
    }

    @SuppressWarnings("JavaUtilDate") // Users key by them.
    private Object leaf(String tag, String value, Class<?> declared) {
        Scalar scalar = Scalar.named(tag);
        if (scalar != null) {
            Object parsed = scalar.parser().apply(value);
            if (declared == java.sql.Date.class) {
                return new java.sql.Date(((Date) parsed).getTime());
            }
            return declared == Time.class ? new Time(((Date) parsed).getTime()) : parsed;
        }
        if (tag.equals("class")) {
            return format.classes.resolve(value);
        }
        Class<?> type = format.classes.resolve(tag);
        for (Object constant : type.getEnumConstants()) {
            if (((Enum<?>) constant).name().equals(value)) {
                return constant;
            }
        }
        throw CodecException.changed(type);
    }

    private Object parts(KeyContainer kind, Class<?> declared, int depth) throws ReflectiveOperationException {
        List<@Nullable Object> parts = new ArrayList<>();
        while (hasNext(parts.isEmpty())) {
            parts.add(term(declared.isArray() ? declared.getComponentType() : Object.class, depth));
        }
        return kind.build(parts.toArray(), declared);
    }

    private Object fields(KeyClass keyClass, int depth) throws ReflectiveOperationException {
        @Nullable Object[] values = new Object[keyClass.fields.size()];
        for (boolean first = true; hasNext(first); first = false) {
            int field = keyClass.indexOf(until("="));
            if (field < 0 || !accept('=')) {
                throw CodecException.changed(keyClass.type);
            }
            values[field] = term(keyClass.fields.get(field).getType(), depth);
        }
        Object key = keyClass.build(values);
        if (keyClass.losesHash(values) && key.hashCode() == 0) {
            throw new CodecException(keyClass.type, "keeps a hash that no constructor rebuilds from its other fields");
        }
        return key;
    }

    private boolean hasNext(boolean first) {
        if (accept(')')) {
            return false;
        }
        if (position == text.length() || (!first && !accept(','))) {
            throw CodecException.corrupt();
        }
        return true;
    }

    private boolean accept(char expected) {
        boolean found = position < text.length() && text.charAt(position) == expected;
        position += found ? 1 : 0;
        return found;
    }

    private String until(String stops) {
        int start = position;
        while (position < text.length() && stops.indexOf(text.charAt(position)) < 0) {
            position++;
        }
        return KeyText.unescape(text.substring(start, position));
    }
}
