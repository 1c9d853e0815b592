package io.redjay;

import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A cache's calls in a form that does not block and holds no thread while it waits for Redis or for another caller's load.
 * Get it with {@link RedjayCache#async()}. Each call does what its namesake does, outages included.
 *
 * <ul>
 *   <li>The future of a near hit is already complete. Others complete on a small pool, never on an I/O thread, so a
 *       callback that blocks for long belongs on an executor of your own.
 *   <li>Writes to one key take effect in the order of their calls. A read sees those whose futures have completed.
 *   <li>A null, a wrong type or a closed cache is thrown at once. Any other failure is the future's.
 *   <li>A manager takes about 100,000 keys, or 64 MiB of values, in unfinished calls. Further calls fail at once with a
 *       {@link javax.cache.CacheException}.
 *   <li>Cancelling a future does not take back a write.
 * </ul>
 *
 * @param <K> the type of the keys
 * @param <V> the type of the values
 */
public interface AsyncCache<K, V> {
    /** As {@link RedjayCache#get(Object)}. */
    CompletableFuture<@Nullable V> get(K key);

    /**
     * As {@link RedjayCache#get(Object, Function)}. The loader is called on a Redjay thread, and its failure becomes that
     * of the result. Cancelling the result, or completing it as {@code orTimeout} does, lets the next caller load; the
     * loader's own future is left alone.
     */
    CompletableFuture<@Nullable V> get(
            K key, Function<? super K, ? extends CompletionStage<? extends @Nullable V>> loader);

    /** As {@link RedjayCache#getAll(Set)}. */
    CompletableFuture<Map<K, V>> getAll(Set<? extends K> keys);

    /** As {@link RedjayCache#getAll(Set, Function)}. */
    CompletableFuture<Map<K, V>> getAll(
            Set<? extends K> keys,
            Function<? super Set<K>, ? extends CompletionStage<? extends Map<? extends K, ? extends V>>> loader);

    /** As {@link RedjayCache#lookup}. */
    CompletableFuture<Lookup<V>> lookup(K key);

    /** As {@link RedjayCache#containsKey}. */
    CompletableFuture<Boolean> containsKey(K key);

    /** As {@link RedjayCache#put(Object, Object)}. */
    CompletableFuture<@Nullable Void> put(K key, V value);

    /** As {@link RedjayCache#put(Object, Object, Duration)}. */
    CompletableFuture<@Nullable Void> put(K key, V value, Duration ttl);

    /** As {@link RedjayCache#putAll}. */
    CompletableFuture<@Nullable Void> putAll(Map<? extends K, ? extends V> entries);

    /** As {@link RedjayCache#putIfAbsent(Object, Object)}. */
    CompletableFuture<Boolean> putIfAbsent(K key, V value);

    /** As {@link RedjayCache#putIfAbsent(Object, Object, Duration)}. */
    CompletableFuture<Boolean> putIfAbsent(K key, V value, Duration ttl);

    /** As {@link RedjayCache#getAndPut}. */
    CompletableFuture<@Nullable V> getAndPut(K key, V value);

    /** As {@link RedjayCache#replace(Object, Object)}. */
    CompletableFuture<Boolean> replace(K key, V value);

    /** As {@link RedjayCache#replace(Object, Object, Object)}. */
    CompletableFuture<Boolean> replace(K key, V oldValue, V newValue);

    /** As {@link RedjayCache#getAndReplace}. */
    CompletableFuture<@Nullable V> getAndReplace(K key, V value);

    /** As {@link RedjayCache#remove(Object)}. */
    CompletableFuture<Boolean> remove(K key);

    /** As {@link RedjayCache#remove(Object, Object)}. */
    CompletableFuture<Boolean> remove(K key, V oldValue);

    /** As {@link RedjayCache#getAndRemove}. */
    CompletableFuture<@Nullable V> getAndRemove(K key);

    /** As {@link RedjayCache#removeAll(Set)}. */
    CompletableFuture<@Nullable Void> removeAll(Set<? extends K> keys);

    /** As {@link RedjayCache#clear}, on a thread that it holds until the scan has ended, and in no order with other calls. */
    CompletableFuture<@Nullable Void> clear();
}
