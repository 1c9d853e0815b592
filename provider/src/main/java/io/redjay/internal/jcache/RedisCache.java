package io.redjay.internal.jcache;

import static java.util.Objects.requireNonNull;

import io.redjay.AsyncCache;
import io.redjay.CacheMetrics;
import io.redjay.Lookup;
import io.redjay.RedjayCache;
import io.redjay.RedjayConfiguration;
import io.redjay.internal.engine.Backend;
import io.redjay.internal.engine.Engine;
import io.redjay.internal.engine.Loader;
import io.redjay.internal.engine.Reads;
import io.redjay.internal.support.Unwrap;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.LongConsumer;
import javax.cache.CacheManager;
import javax.cache.configuration.CacheEntryListenerConfiguration;
import javax.cache.configuration.Configuration;
import javax.cache.integration.CompletionListener;
import javax.cache.processor.EntryProcessor;
import javax.cache.processor.EntryProcessorResult;
import org.jspecify.annotations.Nullable;

/** Checks each call's arguments, and hands it to the engine. */
@SuppressWarnings("unchecked") // the engine returns only what these checks, or the codec's, have let in
final class RedisCache<K, V> implements RedjayCache<K, V> {
    private final RedisCacheManager manager;
    private final String name;
    private final Checks<K, V> check;
    private final Engine<K, V> engine;
    private final Reads reads;
    private final Administration<K, V> administration;
    private final AsyncCache<K, V> async;

    RedisCache(RedisCacheManager manager, Backend backend, String name, RedjayConfiguration<K, V> configuration) {
        this.manager = manager;
        this.name = name;
        this.check = new Checks<>(name, configuration.getKeyType(), configuration.getValueType());
        this.engine = new Engine<>(backend, this, configuration);
        this.reads = engine.reads;
        this.async = new AsyncView<>(engine, check);
        this.administration = new Administration<>(new MBeans(manager.getURI(), name), engine, configuration);
    }

    Administration<K, V> administration() {
        return administration;
    }

    @Override
    public @Nullable V get(K key) {
        return (V) reads.get(check.key(key));
    }

    @Override
    public Map<K, V> getAll(Set<? extends K> keys) {
        return (Map<K, V>) reads.getAll(check.keys(keys), null);
    }

    @Override
    public @Nullable V get(K key, Function<? super K, ? extends @Nullable V> loader) {
        return (V) reads.get(check.key(key), (Function<Object, ?>) requireNonNull(loader, "loader"));
    }

    @Override
    public Map<K, V> getAll(
            Set<? extends K> keys, Function<? super Set<K>, ? extends Map<? extends K, ? extends V>> loader) {
        requireNonNull(loader, "loader");
        return (Map<K, V>) reads.getAll(check.keys(keys), Loader.ofKeys(absent -> loader.apply((Set<K>) absent)));
    }

    @Override
    public Lookup<V> lookup(K key) {
        return (Lookup<V>) engine.lookups.lookup(check.key(key));
    }

    @Override
    public Optional<Duration> remainingTtl(K key) {
        return reads.remainingTtl(check.key(key));
    }

    @Override
    public long preload(LongConsumer progress) {
        check.open();
        requireNonNull(progress, "progress");
        return engine.wholeCache.preload(added -> {
            progress.accept(added);
            check.open();
        });
    }

    @Override
    public AsyncCache<K, V> async() {
        return async;
    }

    @Override
    public void put(K key, V value, Duration ttl) {
        engine.writes.put(check.key(key), check.value(value)).living(ttl).now();
    }

    @Override
    public boolean putIfAbsent(K key, V value, Duration ttl) {
        return engine.writes
                .putIfAbsent(check.key(key), check.value(value))
                .living(ttl)
                .now();
    }

    @Override
    public boolean containsKey(K key) {
        return reads.containsKey(check.key(key));
    }

    @Override
    public void loadAll(Set<? extends K> keys, boolean replaceExisting, @Nullable CompletionListener listener) {
        engine.loadAll(List.copyOf(check.keys(keys)), replaceExisting, listener);
    }

    @Override
    public void put(K key, V value) {
        engine.writes.put(check.key(key), check.value(value)).now();
    }

    @Override
    public @Nullable V getAndPut(K key, V value) {
        return (V) engine.writes.getAndPut(check.key(key), check.value(value)).now();
    }

    @Override
    public void putAll(Map<? extends K, ? extends V> entries) {
        engine.writes.putAll(check.entries(entries));
    }

    @Override
    public boolean putIfAbsent(K key, V value) {
        return engine.writes.putIfAbsent(check.key(key), check.value(value)).now();
    }

    @Override
    public boolean remove(K key) {
        return engine.writes.remove(check.key(key)).now();
    }

    @Override
    public boolean remove(K key, V oldValue) {
        return engine.writes.remove(check.key(key), check.value(oldValue)).now();
    }

    @Override
    public @Nullable V getAndRemove(K key) {
        return (V) engine.writes.getAndRemove(check.key(key)).now();
    }

    @Override
    public boolean replace(K key, V oldValue, V newValue) {
        return engine.writes
                .replace(check.key(key), check.value(oldValue), check.value(newValue))
                .now();
    }

    @Override
    public boolean replace(K key, V value) {
        return engine.writes.replace(check.key(key), check.value(value)).now();
    }

    @Override
    public @Nullable V getAndReplace(K key, V value) {
        return (V)
                engine.writes.getAndReplace(check.key(key), check.value(value)).now();
    }

    @Override
    public void removeAll(Set<? extends K> keys) {
        engine.writes.removeAll(check.keys(keys));
    }

    @Override
    public void removeAll() {
        check.open();
        engine.wholeCache.removeAll();
    }

    @Override
    public void clear(Set<? extends K> keys) {
        engine.wholeCache.clear(check.keys(keys));
    }

    @Override
    public void clear() {
        check.open();
        engine.wholeCache.clear();
    }

    @Override
    public Iterator<Entry<K, V>> iterator() {
        check.open();
        return (Iterator<Entry<K, V>>) (Iterator<?>) engine.wholeCache.iterator();
    }

    @Override
    public <T> @Nullable T invoke(K key, EntryProcessor<K, V, T> processor, Object... arguments) {
        return engine.processors.invoke(check.key(key), processor(processor), arguments);
    }

    @Override
    public <T> Map<K, EntryProcessorResult<T>> invokeAll(
            Set<? extends K> keys, EntryProcessor<K, V, T> processor, Object... arguments) {
        return (Map<K, EntryProcessorResult<T>>)
                engine.processors.invokeAll(check.keys(keys), processor(processor), arguments);
    }

    @Override
    public void fence() {
        check.open();
        manager.fence();
    }

    @Override
    public CacheMetrics metrics() {
        return engine.metrics();
    }

    @Override
    public void registerCacheEntryListener(CacheEntryListenerConfiguration<K, V> listener) {
        check.open();
        administration.register(requireNonNull(listener, "listener configuration"));
    }

    @Override
    public void deregisterCacheEntryListener(CacheEntryListenerConfiguration<K, V> listener) {
        check.open();
        administration.deregister(requireNonNull(listener, "listener configuration"));
    }

    @Override
    public <C extends Configuration<K, V>> C getConfiguration(Class<C> type) {
        return Unwrap.to(type, administration.configuration());
    }

    @Override
    public String getName() {
        return name;
    }

    @Override
    public CacheManager getCacheManager() {
        return manager;
    }

    @Override
    public void close() {
        check.closed = true;
        administration.close();
        manager.release(this);
    }

    @Override
    public boolean isClosed() {
        return check.closed;
    }

    @Override
    public <T> T unwrap(Class<T> type) {
        return Unwrap.to(type, this);
    }

    @Override
    public String toString() {
        return "Redjay cache " + name;
    }

    void checkTypes(Class<?> wantedKeyType, Class<?> wantedValueType) {
        check.types(wantedKeyType, wantedValueType);
    }

    private <T> EntryProcessor<Object, Object, T> processor(EntryProcessor<K, V, T> processor) {
        return (EntryProcessor<Object, Object, T>) requireNonNull(processor, "entry processor");
    }
}
