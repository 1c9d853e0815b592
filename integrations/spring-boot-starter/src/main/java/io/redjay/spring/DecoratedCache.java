package io.redjay.spring;

import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import org.springframework.cache.Cache;

/**
 * What one {@code @Cacheable} or {@code @CacheResult} sees, in one call, of the application's decorator around a Redjay
 * cache. No view can be put behind that. So while the decorator runs, the thread knows of this, and the cache behind
 * it hands its reads and puts over. They are paired by the keys that arrive there, which the decorator may have changed.
 */
final class DecoratedCache implements Cache {
    private static final ThreadLocal<@Nullable DecoratedCache> CALLING = new ThreadLocal<>();
    private static final Set<String> REPORTED = ConcurrentHashMap.newKeySet();

    /** A read behind the decorator that has found nothing, or not yet. */
    private record Miss(Object key, FillingCache view) {}

    private final Cache decorator;
    private final @Nullable Invocation invocation;
    private final List<Miss> misses = new CopyOnWriteArrayList<>();
    private volatile boolean asked;
    private volatile boolean putArrived;

    DecoratedCache(Cache decorator, @Nullable Invocation invocation) {
        this.decorator = decorator;
        this.invocation = invocation;
    }

    /** The one whose decorator this thread is in, if any. */
    static @Nullable DecoratedCache calling() {
        return CALLING.get();
    }

    @Nullable
    Object lookUpIn(RedjaySpringCache inner, Object key) {
        Miss miss = expectMiss(inner, key);
        return unlessFound(miss, miss.view().lookup(key));
    }

    CompletableFuture<?> retrieveFrom(RedjaySpringCache inner, Object key) {
        Miss miss = expectMiss(inner, key);
        return miss.view().retrieveNow(key).thenApply(found -> unlessFound(miss, found));
    }

    /** Returns false for a put that follows no miss, and so is the decorator's own write. */
    @SuppressWarnings("ReferenceEquality") // the very cache
    boolean fill(RedjaySpringCache inner, Object key, @Nullable Object value) {
        putArrived = true;
        for (Miss miss : misses) {
            if (miss.view().cache == inner.cache && miss.key().equals(key)) {
                miss.view().put(miss.key(), value);
                return true;
            }
        }
        return false;
    }

    private Miss expectMiss(RedjaySpringCache inner, Object key) {
        Miss miss = new Miss(key, new FillingCache(inner.cache, inner.isAllowNullValues(), invocation));
        misses.add(miss);
        return miss;
    }

    private <T> @Nullable T unlessFound(Miss miss, @Nullable T found) {
        if (found != null) {
            misses.remove(miss);
        }
        return found;
    }

    @Override
    public @Nullable ValueWrapper get(Object key) {
        return ask(() -> decorator.get(key));
    }

    @Override
    public <T> @Nullable T get(Object key, @Nullable Class<T> type) {
        return ask(() -> decorator.get(key, type));
    }

    @Override
    public @Nullable CompletableFuture<?> retrieve(Object key) {
        return ask(() -> decorator.retrieve(key));
    }

    /** For a future or a publisher, Spring asks only the first cache of an operation, and then stores in all. */
    @Override
    public void put(Object key, @Nullable Object value) {
        if (!asked) {
            return;
        }
        through(() -> {
            decorator.put(key, value);
            return null;
        });
        String name = decorator.getClass().getName();
        if (!putArrived && value != null && REPORTED.add(name)) {
            LoggerFactory.getLogger(DecoratedCache.class)
                    .warn(
                            "{} has not passed a method's result on at once to a cache of RedjaySpringCacheManager."
                                    + " If it stores it in another way, that is an explicit write, which fails in an"
                                    + " outage and can undo an eviction. Remove it, or use sync=true.",
                            name);
        }
    }

    private <T> @Nullable T ask(Supplier<@Nullable T> read) {
        asked = true;
        return through(read);
    }

    private <T> @Nullable T through(Supplier<@Nullable T> call) {
        DecoratedCache outer = CALLING.get();
        CALLING.set(this);
        try {
            return call.get();
        } finally {
            CALLING.set(outer);
        }
    }

    @Override
    public String getName() {
        return decorator.getName();
    }

    @Override
    public Object getNativeCache() {
        return decorator.getNativeCache();
    }

    @Override
    public <T> @Nullable T get(Object key, Callable<T> loader) {
        return decorator.get(key, loader);
    }

    @Override
    public <T> CompletableFuture<T> retrieve(Object key, Supplier<CompletableFuture<T>> loader) {
        return decorator.retrieve(key, loader);
    }

    @Override
    public @Nullable ValueWrapper putIfAbsent(Object key, @Nullable Object value) {
        return decorator.putIfAbsent(key, value);
    }

    @Override
    public void evict(Object key) {
        decorator.evict(key);
    }

    @Override
    public void clear() {
        decorator.clear();
    }
}
