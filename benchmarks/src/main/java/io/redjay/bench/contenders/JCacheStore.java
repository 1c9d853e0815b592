package io.redjay.bench.contenders;

import java.util.Map;
import java.util.Set;
import javax.cache.Cache;
import org.jspecify.annotations.Nullable;

/** A JCache as a store. */
public record JCacheStore<K, V>(Cache<K, V> cache) implements FullStore<K, V> {
    @Override
    public @Nullable V get(K key) {
        return cache.get(key);
    }

    @Override
    public void put(K key, V value) {
        cache.put(key, value);
    }

    @Override
    public Map<K, V> getAll(Set<K> keys) {
        return cache.getAll(keys);
    }

    @Override
    public void putAll(Map<K, V> entries) {
        cache.putAll(entries);
    }

    @Override
    public boolean containsKey(K key) {
        return cache.containsKey(key);
    }

    @Override
    public boolean remove(K key) {
        return cache.remove(key);
    }

    @Override
    public @Nullable V getAndPut(K key, V value) {
        return cache.getAndPut(key, value);
    }

    @Override
    public @Nullable V getAndRemove(K key) {
        return cache.getAndRemove(key);
    }

    @Override
    public @Nullable V getAndReplace(K key, V value) {
        return cache.getAndReplace(key, value);
    }

    @Override
    public void removeAll(Set<K> keys) {
        cache.removeAll(keys);
    }
}
