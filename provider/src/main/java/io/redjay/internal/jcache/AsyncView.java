package io.redjay.internal.jcache;

import static java.util.Objects.requireNonNull;

import io.redjay.AsyncCache;
import io.redjay.Lookup;
import io.redjay.internal.engine.Engine;
import io.redjay.internal.engine.Loader;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Checks each asynchronous call's arguments, and hands it to the engine. */
@SuppressWarnings("unchecked") // the engine returns only what these checks, or the codec's, have let in
final class AsyncView<K, V> implements AsyncCache<K, V> {
    private final Engine<K, V> engine;
    private final Checks<K, V> check;

    AsyncView(Engine<K, V> engine, Checks<K, V> check) {
        this.engine = engine;
        this.check = check;
    }

    @Override
    public CompletableFuture<@Nullable V> get(K key) {
        return (CompletableFuture<@Nullable V>) engine.reads.getAsync(check.key(key), null);
    }

    @Override
    public CompletableFuture<@Nullable V> get(
            K key, Function<? super K, ? extends CompletionStage<? extends @Nullable V>> loader) {
        return (CompletableFuture<@Nullable V>) engine.reads.getAsync(
                check.key(key),
                Loader.ofKeyAsync((Function<Object, ? extends CompletionStage<?>>) requireNonNull(loader, "loader")));
    }

    @Override
    public CompletableFuture<Map<K, V>> getAll(Set<? extends K> keys) {
        return typed(engine.reads.getAllAsync(check.keys(keys), null));
    }

    @Override
    public CompletableFuture<Map<K, V>> getAll(
            Set<? extends K> keys,
            Function<? super Set<K>, ? extends CompletionStage<? extends Map<? extends K, ? extends V>>> loader) {
        requireNonNull(loader, "loader");
        return typed(engine.reads.getAllAsync(
                check.keys(keys), Loader.ofKeysAsync(absent -> loader.apply((Set<K>) absent))));
    }

    @Override
    public CompletableFuture<Lookup<V>> lookup(K key) {
        return typed(engine.lookups.lookupAsync(check.key(key)));
    }

    @Override
    public CompletableFuture<Boolean> containsKey(K key) {
        return engine.reads.containsKeyAsync(check.key(key));
    }

    @Override
    public CompletableFuture<@Nullable Void> put(K key, V value) {
        return engine.writes.put(check.key(key), check.value(value)).async();
    }

    @Override
    public CompletableFuture<@Nullable Void> put(K key, V value, Duration ttl) {
        return engine.writes.put(check.key(key), check.value(value)).living(ttl).async();
    }

    @Override
    public CompletableFuture<@Nullable Void> putAll(Map<? extends K, ? extends V> entries) {
        return engine.writes.putAllAsync(check.entries(entries));
    }

    @Override
    public CompletableFuture<Boolean> putIfAbsent(K key, V value) {
        return engine.writes.putIfAbsent(check.key(key), check.value(value)).async();
    }

    @Override
    public CompletableFuture<Boolean> putIfAbsent(K key, V value, Duration ttl) {
        return engine.writes
                .putIfAbsent(check.key(key), check.value(value))
                .living(ttl)
                .async();
    }

    @Override
    public CompletableFuture<@Nullable V> getAndPut(K key, V value) {
        return typed(engine.writes.getAndPut(check.key(key), check.value(value)).async());
    }

    @Override
    public CompletableFuture<Boolean> replace(K key, V value) {
        return engine.writes.replace(check.key(key), check.value(value)).async();
    }

    @Override
    public CompletableFuture<Boolean> replace(K key, V oldValue, V newValue) {
        return engine.writes
                .replace(check.key(key), check.value(oldValue), check.value(newValue))
                .async();
    }

    @Override
    public CompletableFuture<@Nullable V> getAndReplace(K key, V value) {
        return typed(
                engine.writes.getAndReplace(check.key(key), check.value(value)).async());
    }

    @Override
    public CompletableFuture<Boolean> remove(K key) {
        return engine.writes.remove(check.key(key)).async();
    }

    @Override
    public CompletableFuture<Boolean> remove(K key, V oldValue) {
        return engine.writes.remove(check.key(key), check.value(oldValue)).async();
    }

    @Override
    public CompletableFuture<@Nullable V> getAndRemove(K key) {
        return typed(engine.writes.getAndRemove(check.key(key)).async());
    }

    @Override
    public CompletableFuture<@Nullable Void> removeAll(Set<? extends K> keys) {
        return engine.writes.removeAllAsync(check.keys(keys));
    }

    @Override
    public CompletableFuture<@Nullable Void> clear() {
        check.open();
        return engine.blockingAsync(engine.wholeCache::clear);
    }

    private static <T extends @Nullable Object> CompletableFuture<T> typed(CompletableFuture<?> future) {
        return (CompletableFuture<T>) future;
    }
}
