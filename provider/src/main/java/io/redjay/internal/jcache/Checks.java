package io.redjay.internal.jcache;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What JCache asks of each call: an open cache, no nulls, and the configured types. */
final class Checks<K, V> {
    private final String name;
    private final Class<K> keyType;
    private final Class<V> valueType;
    volatile boolean closed;

    Checks(String name, Class<K> keyType, Class<V> valueType) {
        this.name = name;
        this.keyType = keyType;
        this.valueType = valueType;
    }

    void types(Class<?> wantedKeyType, Class<?> wantedValueType) {
        if (!keyType.equals(wantedKeyType) || !valueType.equals(wantedValueType)) {
            throw new ClassCastException("Cache " + name + " maps " + keyType.getName() + " to " + valueType.getName()
                    + ", not " + wantedKeyType.getName() + " to " + wantedValueType.getName());
        }
    }

    void open() {
        if (closed) {
            throw new IllegalStateException("Cache " + name + " is closed");
        }
    }

    Object key(K key) {
        open();
        return checked(key, keyType, "key");
    }

    Set<? extends K> keys(Set<? extends K> keys) {
        open();
        keys.forEach(this::key);
        return keys;
    }

    Object value(V value) {
        return checked(value, valueType, "value");
    }

    Map<?, ?> entries(Map<? extends K, ? extends V> entries) {
        open();
        entries.forEach((key, value) -> {
            key(key);
            value(value);
        });
        return entries;
    }

    private Object checked(@Nullable Object argument, Class<?> type, String role) {
        if (!type.isInstance(requireNonNull(argument, role))) {
            throw wrongType(argument, type, role);
        }
        return argument;
    }

    private ClassCastException wrongType(Object argument, Class<?> type, String role) {
        return new ClassCastException("Cache " + name + " takes a " + role + " of " + type.getName() + ", not "
                + argument.getClass().getName());
    }
}
