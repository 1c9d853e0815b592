package io.redjay.tck.model;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import javax.cache.Cache;
import javax.cache.expiry.Duration;
import javax.cache.expiry.ExpiryPolicy;
import javax.cache.integration.CacheLoader;
import javax.cache.integration.CacheWriter;

/**
 * One cache's loader, writer and custom expiry policy. It notes each call, a bulk call entry by entry: the standard
 * leaves order and batching to the provider.
 */
final class World implements CacheLoader<Integer, String>, CacheWriter<Integer, String>, ExpiryPolicy {
    /** What the user's code throws. */
    static final class Trouble extends RuntimeException {}

    private final List<String> calls = new ArrayList<>();
    private volatile Weather weather;

    static String loadedValue(int key) {
        return "loaded" + key;
    }

    void set(Weather next) {
        weather = next;
    }

    synchronized List<String> drainCalls() {
        List<String> drained = calls.stream().sorted().toList();
        calls.clear();
        return drained;
    }

    @Override
    public String load(Integer key) {
        note("load " + key, key == weather.unloadable());
        return key == weather.unknown() ? null : loadedValue(key);
    }

    @Override
    public Map<Integer, String> loadAll(Iterable<? extends Integer> keys) {
        List<Integer> wanted = new ArrayList<>();
        keys.forEach(wanted::add);
        Map<Integer, String> loaded = new HashMap<>();
        tryEach(wanted, key -> loaded.put(key, load(key)));
        return loaded;
    }

    @Override
    public void write(Cache.Entry<? extends Integer, ? extends String> entry) {
        note("write " + entry.getKey() + "=" + entry.getValue(), entry.getKey() == weather.unwritable());
    }

    @Override
    public void writeAll(Collection<Cache.Entry<? extends Integer, ? extends String>> entries) {
        tryEach(entries, this::write);
    }

    @Override
    public void delete(Object key) {
        note("delete " + key, key.equals(weather.unwritable()));
    }

    @Override
    public void deleteAll(Collection<?> keys) {
        tryEach(keys, this::delete);
    }

    @Override
    public Duration getExpiryForCreation() {
        return answer("creation", weather.creation());
    }

    @Override
    public Duration getExpiryForUpdate() {
        return answer("update", weather.update());
    }

    @Override
    public Duration getExpiryForAccess() {
        return answer("access", weather.access());
    }

    private Duration answer(String occasion, Weather.Life life) {
        note("expiry for " + occasion, life == Weather.Life.FAILURE);
        return switch (life) {
            case ZERO -> Duration.ZERO;
            case HOUR -> Duration.ONE_HOUR;
            case ETERNAL -> Duration.ETERNAL;
            case FAILURE, UNCHANGED -> null;
        };
    }

    /** Leaves in the collection only what failed, as a writer must. */
    private static <T> void tryEach(Collection<T> items, Consumer<T> action) {
        items.removeIf(item -> Outcome.attempt(() -> {
                    action.accept(item);
                    return null;
                })
                == null);
        if (!items.isEmpty()) {
            throw new Trouble();
        }
    }

    private synchronized void note(String call, boolean fails) {
        calls.add(call);
        if (fails) {
            throw new Trouble();
        }
    }
}
