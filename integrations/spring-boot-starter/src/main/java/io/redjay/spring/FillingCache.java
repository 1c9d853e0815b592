package io.redjay.spring;

import io.redjay.Lookup;
import io.redjay.RedjayCache;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What one {@code @Cacheable} or {@code @CacheResult} sees in one call: its {@code put} can only fill its own miss. */
final class FillingCache extends RedjaySpringCache {
    private final Invocation invocation;
    private @Nullable FillingCache next;
    private @Nullable Object postponedKey;
    private @Nullable Lookup<Object> miss;
    private boolean released;

    FillingCache(RedjayCache<Object, Object> cache, boolean allowNullValues, Invocation invocation) {
        super(cache, allowNullValues);
        this.invocation = invocation;
    }

    /** Names the next cache of the same operation. */
    void precede(FillingCache other) {
        next = other;
    }

    @Override
    protected @Nullable Object lookup(Object key) {
        Lookup<Object> lookup = cache.lookup(key);
        Object value = lookup.value();
        if (value == null) {
            invocation.own(this);
            hold(lookup);
        }
        return value;
    }

    /**
     * Reports a miss, and looks only when Spring calls the method. Spring asks as soon as a publisher is put together,
     * and one that nobody subscribes to must leave no lease in Redis.
     */
    @Override
    public @Nullable CompletableFuture<?> retrieve(Object key) {
        // For a publisher, Spring asks only the first cache of an operation, and then stores in all.
        for (FillingCache each = this; each != null && each.postponedKey == null; each = each.next) {
            each.postponedKey = key;
            invocation.postpone(each);
        }
        return null;
    }

    CompletableFuture<@Nullable ValueWrapper> lookUpPostponed() {
        Object key = Objects.requireNonNull(postponedKey);
        return Futures.recovering(
                        () -> cache.async().lookup(key).thenApply(lookup -> {
                            Object value = lookup.value();
                            if (value == null) {
                                hold(lookup);
                            }
                            return value;
                        }),
                        failure -> invocation.errorHandler().handleCacheGetError(failure, this, key))
                .thenApply(this::toValueWrapper);
    }

    @Override
    public <T> CompletableFuture<T> retrieve(Object key, Supplier<CompletableFuture<T>> loader) {
        if (!invocation.runsOnItsOwnThread()) {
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
        Lookup<Object> lookup = held();
        Object stored = lookup == null ? null : storable(value);
        if (lookup == null || stored == null) {
            return;
        }
        TransactionEnd.written(cache, key);
        lookup.fill(stored);
    }

    void release() {
        Lookup<Object> lookup;
        synchronized (this) {
            released = true;
            lookup = miss;
            miss = null;
        }
        if (lookup != null) {
            lookup.close();
        }
    }

    private void hold(Lookup<Object> lookup) {
        synchronized (this) {
            if (!released) {
                miss = lookup;
                return;
            }
        }
        lookup.close();
    }

    private synchronized @Nullable Lookup<Object> held() {
        return miss;
    }
}
