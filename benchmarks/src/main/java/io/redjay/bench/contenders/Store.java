package io.redjay.bench.contenders;

import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The calls that every contender has, each mapped to the cheapest way that its API offers. */
public interface Store<V> {
    @Nullable
    V get(String key);

    void put(String key, V value);

    /** Leaves out absent keys. */
    Map<String, V> getAll(Set<String> keys);

    void putAll(Map<String, V> entries);
}
