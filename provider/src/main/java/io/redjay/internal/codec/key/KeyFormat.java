package io.redjay.internal.codec.key;

import io.redjay.internal.codec.types.ClassPolicy;
import io.redjay.internal.codec.types.CodecException;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;

/** Keys other than strings, as the terms that {@code docs/storage-format.md} describes. Thread-safe. */
public final class KeyFormat {
    final ClassPolicy classes;

    private final Map<Class<?>, EqualsProbe> probes = new ConcurrentHashMap<>();

    public KeyFormat(ClassPolicy classes) {
        this.classes = classes;
    }

    /** Returns the key's term, after the mark. */
    public String write(Object key) throws ReflectiveOperationException {
        StringBuilder text = new StringBuilder(64).append(KeyText.MARK);
        Object copy = new KeyWalk(this, text).visit(key, Object.class, 0);
        if (!key.equals(copy)) {
            throw new CodecException(
                    key.getClass(),
                    "does not equal a copy of itself, as with an array or a collection of arrays;"
                            + " use a List or a String in its place, or configure a KeyEncoder and a class with equals");
        }
        return text.toString();
    }

    /** Reads what {@link #write} gave. */
    public Object read(String text, Class<?> keyType) throws ReflectiveOperationException {
        return new KeyParser(this, text).parse(keyType);
    }

    /** Returns an equal key that shares nothing mutable: the key itself, if it is immutable. */
    public Object copy(Object key) throws ReflectiveOperationException {
        return Objects.requireNonNull(new KeyWalk(this, null).visit(key, Object.class, 0));
    }

    EqualsProbe probe(Class<?> type) throws ReflectiveOperationException {
        EqualsProbe probe = probes.get(type);
        if (probe == null) {
            classes.requireResolvable(type);
            ClassPolicy.requirePassesJvmFilter(type);
            probe = new EqualsProbe(new KeyClass(classes.layout(type)));
            probes.putIfAbsent(type, probe);
        }
        return probe;
    }
}
