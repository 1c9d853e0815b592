package io.redjay.bench.contenders;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.redjay.bench.measure.Stage;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The least that a bounded near cache with bounded staleness must do: a Caffeine hit and one clock read. */
public final class CaffeineAndClock implements Contender {

    @Override
    public String label() {
        return "Caffeine + nanoTime";
    }

    @Override
    public <K, V> Store<K, V> store(Stage stage, Class<K> keyType, Class<V> type) {
        return new Leased<>(
                Caffeine.newBuilder().maximumSize(1_000_000).build(), System.nanoTime() + TimeUnit.DAYS.toNanos(1));
    }

    private record Leased<K, V>(Cache<K, V> cache, long leaseEnd) implements Store<K, V> {
        @Override
        public @Nullable V get(K key) {
            return System.nanoTime() - leaseEnd < 0 ? cache.getIfPresent(key) : null;
        }

        @Override
        public void put(K key, V value) {
            cache.put(key, value);
        }

        @Override
        public Map<K, V> getAll(Set<K> keys) {
            return cache.getAllPresent(keys);
        }

        @Override
        public void putAll(Map<K, V> entries) {
            cache.putAll(entries);
        }
    }
}
