package io.redjay.bench.contenders;

import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The calls that every contender has, each mapped to the cheapest way that its API offers. */
public interface Store<K, V> {
    @Nullable
    V get(K key);

    void put(K key, V value);

    /** Leaves out absent keys. */
    Map<K, V> getAll(Set<K> keys);

    void putAll(Map<K, V> entries);
}
