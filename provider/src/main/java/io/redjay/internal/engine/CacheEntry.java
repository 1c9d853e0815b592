package io.redjay.internal.engine;

import io.redjay.internal.support.Unwrap;
import javax.cache.Cache;

/** A key and its value, as iterators and writers get them. */
record CacheEntry<K, V>(K key, V value) implements Cache.Entry<K, V> {
    @Override
    public K getKey() {
        return key;
    }

    @Override
    public V getValue() {
        return value;
    }

    @Override
    public <T> T unwrap(Class<T> type) {
        return Unwrap.to(type, this);
    }
}
