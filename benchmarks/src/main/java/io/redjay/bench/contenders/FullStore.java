package io.redjay.bench.contenders;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A store with those further JCache operations for which Redis has a plain command. */
public interface FullStore<K, V> extends Store<K, V> {
    boolean containsKey(K key);

    boolean remove(K key);

    @Nullable
    V getAndPut(K key, V value);

    @Nullable
    V getAndRemove(K key);

    @Nullable
    V getAndReplace(K key, V value);

    void removeAll(Set<K> keys);
}
