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
    public <V> Store<V> store(Stage stage, Class<V> type) {
        return new Leased<>(
                Caffeine.newBuilder().maximumSize(1_000_000).build(), System.nanoTime() + TimeUnit.DAYS.toNanos(1));
    }

    private record Leased<V>(Cache<String, V> cache, long leaseEnd) implements Store<V> {
        @Override
        public @Nullable V get(String key) {
            return System.nanoTime() - leaseEnd < 0 ? cache.getIfPresent(key) : null;
        }

        @Override
        public void put(String key, V value) {
            cache.put(key, value);
        }

        @Override
        public Map<String, V> getAll(Set<String> keys) {
            return cache.getAllPresent(keys);
        }

        @Override
        public void putAll(Map<String, V> entries) {
            cache.putAll(entries);
        }
    }
}
