package io.redjay.harness;

import io.redjay.RedjayConfiguration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.StreamSupport;
import javax.cache.Cache;
import javax.cache.integration.CacheLoader;
import javax.cache.integration.CacheWriter;

/** A database behind a cache, which records what it is asked and lets a test step in after each access. */
public final class SystemOfRecord implements CacheLoader<String, String>, CacheWriter<String, String> {
    public final Map<String, String> rows = new ConcurrentHashMap<>();
    public final List<Set<String>> loads = new CopyOnWriteArrayList<>();
    public final List<String> writes = new CopyOnWriteArrayList<>();
    public volatile Consumer<String> afterRead = key -> {};
    public volatile Consumer<String> afterWrite = key -> {};

    public RedjayConfiguration<String, String> readThrough() {
        return Apps.strings().setReadThrough(true).setCacheLoaderFactory(() -> this);
    }

    public RedjayConfiguration<String, String> writeThrough() {
        return Apps.strings().setWriteThrough(true).setCacheWriterFactory(() -> this);
    }

    /** Starts a read-through get of {@code k}, and returns once its loader has read {@code row} and stands at the gate. */
    public Future<String> startSlowLoad(Apps apps, Cache<String, String> cache, Gate gate) {
        rows.put("k", "row");
        afterRead = key -> gate.pass();
        Future<String> load = apps.start(() -> cache.get("k"));
        gate.awaitArrival();
        return load;
    }

    @Override
    public String load(String key) {
        return loadAll(List.of(key)).get(key);
    }

    @Override
    public Map<String, String> loadAll(Iterable<? extends String> keys) {
        Set<String> asked = StreamSupport.stream(keys.spliterator(), false).collect(Collectors.toSet());
        loads.add(asked);
        Map<String, String> found = new HashMap<>();
        asked.forEach(key -> found.put(key, rows.get(key)));
        asked.forEach(afterRead);
        return found;
    }

    @Override
    public void write(Cache.Entry<? extends String, ? extends String> entry) {
        rows.put(entry.getKey(), entry.getValue());
        writes.add(entry.getKey() + "=" + entry.getValue());
        afterWrite.accept(entry.getKey());
    }

    @Override
    public void writeAll(Collection<Cache.Entry<? extends String, ? extends String>> entries) {
        entries.forEach(this::write);
        entries.clear();
    }

    @Override
    public void delete(Object key) {
        rows.remove((String) key);
        writes.add("-" + key);
    }

    @Override
    public void deleteAll(Collection<?> keys) {
        keys.forEach(this::delete);
        keys.clear();
    }
}
