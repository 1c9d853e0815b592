package io.redjay.bench.contenders;

import java.util.Map;
import java.util.Set;
import javax.cache.Cache;
import org.jspecify.annotations.Nullable;

/** A JCache as a store. */
public record JCacheStore<V>(Cache<String, V> cache) implements Store<V> {
    @Override
    public @Nullable V get(String key) {
        return cache.get(key);
    }

    @Override
    public void put(String key, V value) {
        cache.put(key, value);
    }

    @Override
    public Map<String, V> getAll(Set<String> keys) {
        return cache.getAll(keys);
    }

    @Override
    public void putAll(Map<String, V> entries) {
        cache.putAll(entries);
    }
}
