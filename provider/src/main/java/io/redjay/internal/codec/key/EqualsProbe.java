package io.redjay.internal.codec.key;

import io.redjay.internal.codec.types.CodecException;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicIntegerArray;
import org.jspecify.annotations.Nullable;

/**
 * Asks a class's own {@code equals} which fields identify a key: a field is left out if a copy without it is equal.
 *
 * <p>Each key is asked about itself, so the answer does not depend on which keys a JVM saw first. And each key must
 * equal a copy made from only the fields that were kept, which is why unequal keys cannot share bytes.
 */
final class EqualsProbe {
    /** The field has been tried with values that differ only in case, padding or scale. */
    private static final int STRICT = 1;
    /** It also always matters, so it need not be tried again. */
    private static final int MATTERS = 2;

    private enum Answer {
        EQUAL,
        UNEQUAL,
        /** {@code equals} threw, so it reads the field. */
        FAILED,
        /** The constructor would not make the copy. */
        REJECTED
    }

    final KeyClass keyClass;
    private final AtomicIntegerArray known;

    EqualsProbe(KeyClass keyClass) {
        this.keyClass = keyClass;
        this.known = new AtomicIntegerArray(keyClass.fields.size());
    }

    /** Returns the values of the fields that identify the key, and null for the others. */
    @Nullable
    Object[] identify(Object key) throws ReflectiveOperationException {
        @Nullable Object[] all = keyClass.read(key);
        @Nullable Object[] kept = all.clone();
        for (int i = 0; i < all.length; i++) {
            Object value = all[i];
            if (value == null || keyClass.isDefault(i, value) || !matters(key, all, i, value)) {
                kept[i] = null;
            }
        }
        return kept;
    }

    /** Throws unless the key equals what its identifying fields make. */
    void requireEqual(Object key, Object rebuilt) {
        if (!key.equals(rebuilt)) {
            throw new CodecException(
                    keyClass.type,
                    "does not equal a copy of itself: it compares a part by identity (as a record does an array), or"
                            + " holds the same fact twice; fix equals, " + KeyClass.REMEDY);
        }
    }

    private boolean matters(Object key, @Nullable Object[] all, int field, Object value) {
        int state = known.get(field);
        if (state == MATTERS) {
            return true;
        }
        Answer answer = compare(key, all, field, null);
        boolean threw = answer == Answer.FAILED || answer == Answer.REJECTED;
        if (answer == Answer.REJECTED && field != keyClass.hashField) {
            Object other = neighbour(value);
            answer = other == null ? Answer.REJECTED : compare(key, all, field, other);
        }
        if (answer == Answer.EQUAL) {
            if (threw) {
                throw unsettled(field, "is required by its constructor but ignored by its equals");
            }
            return false;
        }
        if (answer == Answer.REJECTED && !keyClass.mayHaveGeneratedEquals && field != keyClass.hashField) {
            throw unsettled(field, "cannot be varied to see whether equals compares it");
        }
        if (field == keyClass.hashField
                && keyClass.fields.get(field).getName().toLowerCase(Locale.ROOT).contains("hash")) {
            throw unsettled(
                    field, "is a hash that equals compares, and that no constructor rebuilds from the other fields");
        }
        if (state != STRICT) {
            requireStrict(all, field, value);
        }
        // Exceptions are too slow to repeat for every key.
        known.set(field, (threw && field != keyClass.hashField) || keyClass.mayHaveGeneratedEquals ? MATTERS : STRICT);
        return true;
    }

    /** Catches an {@code equals} that is looser than the field's own, which would give equal keys different bytes. */
    private void requireStrict(@Nullable Object[] all, int field, Object value) {
        List<Object> alike = List.of();
        if (value instanceof String) {
            alike = List.of("a", "A", "a ");
        } else if (value instanceof BigDecimal) {
            alike = List.of(BigDecimal.ONE, new BigDecimal("1.0"));
        }
        for (int i = 1; i < alike.size(); i++) {
            Object first = variant(all, field, alike.get(0));
            Object second = variant(all, field, alike.get(i));
            // A record that normalises its components is fine: equal keys then hold equal values.
            if (first != null
                    && second != null
                    && compare(first, second) == Answer.EQUAL
                    && differ(first, second, field)) {
                throw unsettled(
                        field,
                        "is compared without regard to case, padding or scale (normalise it in the constructor)");
            }
        }
    }

    private boolean differ(Object first, Object second, int field) {
        try {
            Field source = keyClass.fields.get(field);
            return !Objects.deepEquals(source.get(first), source.get(second));
        } catch (IllegalAccessException e) {
            throw CodecException.from(e);
        }
    }

    private Answer compare(Object key, @Nullable Object[] all, int field, @Nullable Object replacement) {
        Object variant = variant(all, field, replacement);
        // A constructor may put a default in place of null. Only the hash is meant to come back the same.
        if (variant == null || (field != keyClass.hashField && !differ(key, variant, field))) {
            return Answer.REJECTED;
        }
        return compare(key, variant);
    }

    private static Answer compare(Object key, Object variant) {
        try {
            return key.equals(variant) ? Answer.EQUAL : Answer.UNEQUAL;
        } catch (RuntimeException e) {
            return Answer.FAILED;
        }
    }

    private @Nullable Object variant(@Nullable Object[] all, int field, @Nullable Object replacement) {
        @Nullable Object[] values = all.clone();
        values[field] = replacement;
        try {
            return keyClass.build(values);
        } catch (ReflectiveOperationException | IllegalArgumentException rejected) {
            return null;
        }
    }

    /** Returns a different value that a constructor's checks are likely to pass, or null. */
    private static @Nullable Object neighbour(Object value) {
        if (value instanceof String text) {
            return text + "x";
        } else if (value instanceof Long number) {
            return number + 1;
        } else if (value instanceof Integer number) {
            return number + 1;
        } else if (value instanceof Enum<?> constant) {
            Object[] constants = constant.getDeclaringClass().getEnumConstants();
            return constants.length == 1
                    ? null
                    : constants[(Arrays.asList(constants).indexOf(constant) + 1) % constants.length];
        } else if (value instanceof List<?> list) {
            return list.isEmpty() ? List.of("x") : list.subList(1, list.size());
        } else if (value.getClass().isArray()) {
            return Array.newInstance(value.getClass().getComponentType(), Array.getLength(value) + 1);
        }
        return null;
    }

    private CodecException unsettled(int field, String problem) {
        return new CodecException(
                keyClass.type,
                "has a field '" + keyClass.fields.get(field).getName() + "' that " + problem + "; " + KeyClass.REMEDY);
    }
}
