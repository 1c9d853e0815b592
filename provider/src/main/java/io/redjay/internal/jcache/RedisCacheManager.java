package io.redjay.internal.jcache;

import static java.util.Objects.requireNonNull;

import io.redjay.ManagerMetrics;
import io.redjay.RedjayCacheManager;
import io.redjay.RedjayConfiguration;
import io.redjay.internal.engine.Backend;
import io.redjay.internal.settings.Settings;
import io.redjay.internal.support.Unwrap;
import java.net.URI;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import javax.cache.Cache;
import javax.cache.CacheException;
import javax.cache.CacheManager;
import javax.cache.configuration.CompleteConfiguration;
import javax.cache.configuration.Configuration;
import javax.cache.spi.CachingProvider;
import org.jspecify.annotations.Nullable;

/** The caches that one URI and class loader have open in this JVM. */
final class RedisCacheManager implements RedjayCacheManager, Backend.Owner {
    private final CachingProvider provider;
    private final URI uri;
    private final ClassLoader classLoader;
    private final Properties properties;
    private final Consumer<CacheManager> onClose;
    private final Backend backend;
    private final MBeans mbeans;
    private final CacheObservers observers = new CacheObservers();
    private final ConcurrentMap<String, RedisCache<?, ?>> caches = new ConcurrentHashMap<>();
    // Not a monitor: creating a cache may wait for Redis.
    private final ReentrantLock lifeCycle = new ReentrantLock();
    private volatile boolean closed;

    RedisCacheManager(
            CachingProvider provider,
            URI uri,
            ClassLoader classLoader,
            Properties properties,
            Consumer<CacheManager> onClose) {
        this.provider = provider;
        // Micrometer builds an MBean name from this URI, and fails on a comma.
        this.uri = URI.create(Settings.withoutSecrets(uri).toString().replace(",", "%2C"));
        this.classLoader = classLoader;
        this.properties = (Properties) properties.clone();
        this.onClose = onClose;
        Settings settings = Settings.load(uri, classLoader, properties);
        backend = new Backend(settings, classLoader);
        mbeans = new MBeans(this.uri);
        try {
            mbeans.showMetrics(ManagerMetrics.class, backend::metrics);
            settings.cacheNames().forEach(name -> createCache(name, new RedjayConfiguration<>()));
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    @Override
    public <K, V, C extends Configuration<K, V>> Cache<K, V> createCache(String name, C configuration) {
        lifeCycle.lock();
        try {
            if (find(name) != null) {
                requireNonNull(configuration, "configuration");
                throw new CacheException("Cache " + name + " exists already. Use getCache.");
            }
            RedisCache<K, V> cache = new RedisCache<>(this, backend, name, complete(name, configuration));
            try {
                cache.administration().start();
                observers.opened(cache);
            } catch (RuntimeException e) {
                cache.close();
                throw e;
            }
            caches.put(name, cache);
            return cache;
        } finally {
            lifeCycle.unlock();
        }
    }

    private static <K, V> RedjayConfiguration<K, V> complete(String name, Configuration<K, V> configuration) {
        if (!requireNonNull(configuration, "configuration").isStoreByValue()) {
            throw new UnsupportedOperationException("Cache " + name
                    + " asks for store-by-reference, but an entry in Redis is a copy. Use setStoreByValue(true).");
        }
        return configuration instanceof CompleteConfiguration<K, V> complete
                ? new RedjayConfiguration<>(complete)
                : new RedjayConfiguration<K, V>().setTypes(configuration.getKeyType(), configuration.getValueType());
    }

    @Override
    public <K, V> @Nullable Cache<K, V> getCache(String name, Class<K> keyType, Class<V> valueType) {
        RedisCache<K, V> cache = find(name);
        requireNonNull(keyType, "key type");
        requireNonNull(valueType, "value type");
        if (cache != null) {
            cache.checkTypes(keyType, valueType);
        }
        return cache;
    }

    @Override
    public <K, V> @Nullable Cache<K, V> getCache(String name) {
        return find(name);
    }

    @Override
    public Iterable<String> getCacheNames() {
        checkOpen();
        return Collections.unmodifiableSet(new LinkedHashSet<>(caches.keySet()));
    }

    /** Deletes the entries in Redis, also when the cache is open only in other JVMs. */
    @Override
    public void destroyCache(String name) {
        lifeCycle.lock();
        try {
            Cache<?, ?> open = find(name);
            try (Cache<?, ?> cache = open != null ? open : createCache(name, new RedjayConfiguration<>())) {
                cache.clear();
            }
        } finally {
            lifeCycle.unlock();
        }
    }

    @Override
    public void enableManagement(String name, boolean enabled) {
        RedisCache<?, ?> cache = find(name);
        if (cache != null) {
            cache.administration().setManagementEnabled(enabled);
        }
    }

    @Override
    public void enableStatistics(String name, boolean enabled) {
        RedisCache<?, ?> cache = find(name);
        if (cache != null) {
            cache.administration().setStatisticsEnabled(enabled);
        }
    }

    @Override
    public void fence() {
        checkOpen();
        backend.fence();
    }

    @Override
    public ManagerMetrics metrics() {
        return backend.metrics();
    }

    @Override
    public void close() {
        lifeCycle.lock();
        try {
            closed = true;
            List.copyOf(caches.values()).forEach(Cache::close);
            observers.end();
            mbeans.close();
        } finally {
            backend.close();
            lifeCycle.unlock();
            onClose.accept(this);
        }
    }

    @Override
    public boolean isClosed() {
        return closed;
    }

    @Override
    public CachingProvider getCachingProvider() {
        return provider;
    }

    @Override
    public URI getURI() {
        return uri;
    }

    @Override
    public ClassLoader getClassLoader() {
        return classLoader;
    }

    @Override
    public Properties getProperties() {
        return properties;
    }

    @Override
    public <T> T unwrap(Class<T> type) {
        return Unwrap.to(type, type == CacheObservers.class ? observers : this);
    }

    @Override
    public Backend backend() {
        checkOpen();
        return backend;
    }

    void release(RedisCache<?, ?> cache) {
        // In this order, so that a new cache of the same name is not announced first.
        observers.closed(cache);
        caches.remove(cache.getName(), cache);
    }

    @SuppressWarnings("unchecked") // as JCache's untyped getCache has it
    private <K, V> @Nullable RedisCache<K, V> find(String name) {
        checkOpen();
        return (RedisCache<K, V>) caches.get(requireNonNull(name, "cache name"));
    }

    private void checkOpen() {
        if (closed) {
            throw new IllegalStateException("The cache manager for " + uri + " is closed");
        }
    }
}
