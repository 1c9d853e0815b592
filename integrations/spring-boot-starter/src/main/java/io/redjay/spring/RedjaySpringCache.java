package io.redjay.spring;

import io.redjay.RedjayCache;
import io.redjay.annotations.internal.Eviction;
import io.redjay.annotations.internal.Touched;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javax.cache.configuration.Configuration;
import org.jspecify.annotations.Nullable;
import org.springframework.cache.support.AbstractValueAdaptingCache;
import org.springframework.cache.support.NullValue;

/**
 * Spring's view of a Redjay cache. Here a {@code put} is an explicit write; an annotated method stores its result
 * through a subclass that lives for one call.
 */
class RedjaySpringCache extends AbstractValueAdaptingCache {
    final RedjayCache<Object, Object> cache;

    /** The call that this view is for. Null outside one, and under an interceptor that Redjay cannot replace. */
    final @Nullable Invocation invocation;

    RedjaySpringCache(RedjayCache<Object, Object> cache, boolean allowNullValues, @Nullable Invocation invocation) {
        super(allowNullValues);
        this.cache = cache;
        this.invocation = invocation;
    }

    @Override
    public final String getName() {
        return cache.getName();
    }

    @Override
    public final RedjayCache<Object, Object> getNativeCache() {
        return cache;
    }

    @Override
    protected @Nullable Object lookup(Object key) {
        DecoratedCache decorated = DecoratedCache.calling();
        return decorated == null ? cache.get(key) : decorated.lookUpIn(this, key);
    }

    @Override
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // Spring's contract leaves the type to the caller
    public final <T> @Nullable T get(Object key, Callable<T> loader) {
        return (T) fromStoreValue(cache.get(key, absent -> {
            note(touched -> touched.filled(cache, key));
            try {
                return storable(loader.call());
            } catch (Exception e) {
                throw new ValueRetrievalException(key, loader, e);
            }
        }));
    }

    @Override
    public @Nullable CompletableFuture<?> retrieve(Object key) {
        DecoratedCache decorated = DecoratedCache.calling();
        return decorated == null
                ? cache.async().get(key).thenApply(this::toValueWrapper)
                : decorated.retrieveFrom(this, key);
    }

    @Override
    @SuppressWarnings("unchecked") // as above
    public <T> CompletableFuture<T> retrieve(Object key, Supplier<CompletableFuture<T>> loader) {
        return (CompletableFuture<T>) cache.async()
                .get(key, absent -> Futures.call(loader).thenApply(this::storable))
                .thenApply(this::fromStoreValue);
    }

    @Override
    public void put(Object key, @Nullable Object value) {
        DecoratedCache decorated = DecoratedCache.calling();
        if (decorated != null && decorated.fill(this, key, value)) {
            return;
        }
        Object stored = storable(value);
        if (stored != null) {
            note(touched -> touched.put(cache, key, stored));
            write(key, stored);
        } else {
            note(touched -> touched.removed(cache, key));
            Eviction.putNull(cache, key, () -> remove(key));
        }
    }

    void write(Object key, Object stored) {
        cache.put(key, stored);
    }

    @Override
    public final @Nullable ValueWrapper putIfAbsent(Object key, @Nullable Object value) {
        Object stored = storable(value);
        Object existing = cache.invoke(key, (entry, _) -> {
            Object found = entry.getValue();
            if (found == null && stored != null) {
                entry.setValue(stored);
            }
            return found;
        });
        if (existing == null && stored != null) {
            note(touched -> touched.put(cache, key, stored));
        }
        return toValueWrapper(existing);
    }

    @Override
    public final void evict(Object key) {
        note(touched -> touched.removed(cache, key));
        remove(key);
    }

    void remove(Object key) {
        Eviction.evict(cache, key);
    }

    @Override
    public final boolean evictIfPresent(Object key) {
        note(touched -> touched.removed(cache, key));
        return cache.remove(key);
    }

    @Override
    public void clear() {
        invalidate();
    }

    /** Returns false, which Spring reads as "not known": asking would take a second scan. */
    @Override
    public final boolean invalidate() {
        note(touched -> touched.cleared(cache));
        cache.removeAll();
        return false;
    }

    /** Tells the caller's transaction, if there is one. */
    final void note(Consumer<Touched> touch) {
        Touched ofThread = TransactionEnd.current();
        if (ofThread != null) {
            touch.accept(ofThread);
        }
        if (invocation != null) {
            invocation.note(touch);
        }
    }

    /** Null if the value is null, and the application has given the cache a value type with no room for that. */
    @SuppressWarnings("unchecked") // a class literal has no type arguments
    final @Nullable Object storable(@Nullable Object value) {
        if (value != null) {
            return value;
        }
        Configuration<Object, Object> configuration = cache.getConfiguration(Configuration.class);
        return configuration.getValueType().isInstance(NullValue.INSTANCE) ? toStoreValue(null) : null;
    }
}
