package io.redjay.spring;

import io.redjay.Lookup;
import io.redjay.RedjayCache;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.cache.interceptor.CacheErrorHandler;

/**
 * What one {@code @Cacheable} or {@code @CacheResult} sees in one call: its {@code put} can only fill its own miss. Where
 * the call is not known, a miss that is not filled is left to expire.
 */
final class FillingCache extends RedjaySpringCache {
    private @Nullable FillingCache next;
    private @Nullable Object postponedKey;
    /** By the key that Spring passes again. An expression may look up other keys through {@code #root.caches}. */
    private @Nullable IdentityHashMap<Object, Lookup<Object>> misses;

    private boolean released;

    FillingCache(RedjayCache<Object, Object> cache, boolean allowNullValues, @Nullable Invocation invocation) {
        super(cache, allowNullValues, invocation);
    }

    /** Names the next cache of the same operation. */
    void precede(FillingCache other) {
        next = other;
    }

    @Override
    protected @Nullable Object lookup(Object key) {
        Object value = valueOf(key, cache.lookup(key));
        if (value == null && invocation != null) {
            invocation.own(this);
        }
        return value;
    }

    /**
     * Reports a miss, and looks only when Spring calls the method. Spring asks as soon as a publisher is put together,
     * and one that nobody subscribes to must leave no lease in Redis.
     */
    @Override
    public @Nullable CompletableFuture<?> retrieve(Object key) {
        if (invocation == null) {
            return retrieveNow(key);
        }
        // For a publisher, Spring asks only the first cache of an operation, and then stores in all.
        for (FillingCache each = this; each != null && each.postponedKey == null; each = each.next) {
            each.postponedKey = key;
            invocation.postpone(each);
        }
        return null;
    }

    CompletableFuture<@Nullable ValueWrapper> retrieveNow(Object key) {
        if (invocation != null) {
            invocation.own(this);
        }
        return lookUpAsync(key).thenApply(this::toValueWrapper);
    }

    CompletableFuture<@Nullable ValueWrapper> lookUpPostponed(CacheErrorHandler errors) {
        Object key = postponedKey;
        return key == null
                ? CompletableFuture.completedFuture(null)
                : Futures.recovering(() -> lookUpAsync(key), failure -> errors.handleCacheGetError(failure, this, key))
                        .thenApply(this::toValueWrapper);
    }

    private CompletableFuture<@Nullable Object> lookUpAsync(Object key) {
        return cache.async().lookup(key).thenApply(lookup -> valueOf(key, lookup));
    }

    private @Nullable Object valueOf(Object key, Lookup<Object> lookup) {
        Object value = lookup.value();
        if (value == null) {
            hold(key, lookup);
        }
        return value;
    }

    @Override
    public <T> CompletableFuture<T> retrieve(Object key, Supplier<CompletableFuture<T>> loader) {
        if (invocation == null || !invocation.runsOnItsOwnThread()) {
            return super.retrieve(key, loader);
        }
        try {
            return CompletableFuture.completedFuture(
                    get(key, () -> Futures.<T>call(loader).join()));
        } catch (ValueRetrievalException e) {
            return CompletableFuture.failedFuture(e.getCause());
        }
    }

    /** With no miss to fill, as after a failed lookup, nothing shows that the value is still current. */
    @Override
    public void put(Object key, @Nullable Object value) {
        Lookup<Object> lookup = held(key);
        Object stored = lookup == null ? null : storable(value);
        if (lookup == null || stored == null) {
            return;
        }
        note(touched -> touched.filled(cache, key));
        lookup.fill(stored);
    }

    void release() {
        List<Lookup<Object>> held;
        synchronized (this) {
            released = true;
            held = misses == null ? List.of() : List.copyOf(misses.values());
            misses = null;
        }
        held.forEach(Lookup::close);
    }

    private void hold(Object key, Lookup<Object> lookup) {
        synchronized (this) {
            if (!released) {
                misses = misses == null ? new IdentityHashMap<>(1) : misses;
                if (misses.putIfAbsent(key, lookup) == null) {
                    return;
                }
            }
        }
        lookup.close();
    }

    private synchronized @Nullable Lookup<Object> held(Object key) {
        return misses == null ? null : misses.get(key);
    }
}
