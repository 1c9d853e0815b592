package io.redjay.internal.jcache;

import static java.util.Objects.requireNonNull;

import io.redjay.RedjayCache;
import io.redjay.RedjayConfiguration;
import io.redjay.internal.engine.Backend;
import io.redjay.internal.engine.Engine;
import io.redjay.internal.engine.Reads;
import io.redjay.internal.support.Unwrap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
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
    private final Class<K> keyType;
    private final Class<V> valueType;
    private final Engine<K, V> engine;
    private final Reads reads;
    private final Administration<K, V> administration;
    private volatile boolean closed;

    RedisCache(RedisCacheManager manager, Backend backend, String name, RedjayConfiguration<K, V> configuration) {
        this.manager = manager;
        this.name = name;
        this.keyType = configuration.getKeyType();
        this.valueType = configuration.getValueType();
        this.engine = new Engine<>(backend, this, configuration);
        this.reads = engine.reads;
        this.administration = new Administration<>(new MBeans(manager.getURI(), name), engine, configuration);
    }

    Administration<K, V> administration() {
        return administration;
    }

    @Override
    public @Nullable V get(K key) {
        return (V) reads.get(key(key));
    }

    @Override
    public Map<K, V> getAll(Set<? extends K> keys) {
        return (Map<K, V>) reads.getAll(keys(keys));
    }

    @Override
    public boolean containsKey(K key) {
        return reads.containsKey(key(key));
    }

    @Override
    public void loadAll(Set<? extends K> keys, boolean replaceExisting, @Nullable CompletionListener listener) {
        engine.loadAll(List.copyOf(keys(keys)), replaceExisting, listener);
    }

    @Override
    public void put(K key, V value) {
        engine.writes.put(key(key), value(value));
    }

    @Override
    public @Nullable V getAndPut(K key, V value) {
        return (V) engine.writes.getAndPut(key(key), value(value));
    }

    @Override
    public void putAll(Map<? extends K, ? extends V> entries) {
        checkOpen();
        entries.forEach((key, value) -> {
            key(key);
            value(value);
        });
        engine.writes.putAll(entries);
    }

    @Override
    public boolean putIfAbsent(K key, V value) {
        return engine.writes.putIfAbsent(key(key), value(value));
    }

    @Override
    public boolean remove(K key) {
        return engine.writes.remove(key(key));
    }

    @Override
    public boolean remove(K key, V oldValue) {
        return engine.writes.remove(key(key), value(oldValue));
    }

    @Override
    public @Nullable V getAndRemove(K key) {
        return (V) engine.writes.getAndRemove(key(key));
    }

    @Override
    public boolean replace(K key, V oldValue, V newValue) {
        return engine.writes.replace(key(key), value(oldValue), value(newValue));
    }

    @Override
    public boolean replace(K key, V value) {
        return engine.writes.replace(key(key), value(value));
    }

    @Override
    public @Nullable V getAndReplace(K key, V value) {
        return (V) engine.writes.getAndReplace(key(key), value(value));
    }

    @Override
    public void removeAll(Set<? extends K> keys) {
        engine.writes.removeAll(keys(keys));
    }

    @Override
    public void removeAll() {
        checkOpen();
        engine.wholeCache.removeAll();
    }

    @Override
    public void clear() {
        checkOpen();
        engine.wholeCache.clear();
    }

    @Override
    public Iterator<Entry<K, V>> iterator() {
        checkOpen();
        return (Iterator<Entry<K, V>>) (Iterator<?>) engine.wholeCache.iterator();
    }

    @Override
    public <T> @Nullable T invoke(K key, EntryProcessor<K, V, T> processor, Object... arguments) {
        return engine.processors.invoke(key(key), processor(processor), arguments);
    }

    @Override
    public <T> Map<K, EntryProcessorResult<T>> invokeAll(
            Set<? extends K> keys, EntryProcessor<K, V, T> processor, Object... arguments) {
        return (Map<K, EntryProcessorResult<T>>)
                engine.processors.invokeAll(keys(keys), processor(processor), arguments);
    }

    @Override
    public void fence() {
        checkOpen();
        manager.fence();
    }

    @Override
    public long eventGaps() {
        return engine.eventGaps();
    }

    @Override
    public long unreadableValues() {
        return engine.unreadableValues();
    }

    @Override
    public void registerCacheEntryListener(CacheEntryListenerConfiguration<K, V> listener) {
        checkOpen();
        administration.register(requireNonNull(listener, "listener configuration"));
    }

    @Override
    public void deregisterCacheEntryListener(CacheEntryListenerConfiguration<K, V> listener) {
        checkOpen();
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
        closed = true;
        administration.close();
        manager.release(this);
    }

    @Override
    public boolean isClosed() {
        return closed;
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
        if (!keyType.equals(wantedKeyType) || !valueType.equals(wantedValueType)) {
            throw new ClassCastException("Cache " + name + " maps " + keyType.getName() + " to " + valueType.getName()
                    + ", not " + wantedKeyType.getName() + " to " + wantedValueType.getName());
        }
    }

    private void checkOpen() {
        if (closed) {
            throw new IllegalStateException("Cache " + name + " is closed");
        }
    }

    private Object key(K key) {
        checkOpen();
        return checked(key, keyType, "key");
    }

    private Set<? extends K> keys(Set<? extends K> keys) {
        checkOpen();
        keys.forEach(this::key);
        return keys;
    }

    private Object value(V value) {
        return checked(value, valueType, "value");
    }

    private Object checked(@Nullable Object argument, Class<?> type, String role) {
        if (!type.isInstance(requireNonNull(argument, role))) {
            throw wrongType(argument, type, role);
        }
        return argument;
    }

    private ClassCastException wrongType(Object argument, Class<?> type, String role) {
        return new ClassCastException("Cache " + name + " takes a " + role + " of " + type.getName() + ", not "
                + argument.getClass().getName());
    }

    private <T> EntryProcessor<Object, Object, T> processor(EntryProcessor<K, V, T> processor) {
        return (EntryProcessor<Object, Object, T>) requireNonNull(processor, "entry processor");
    }
}
