package io.redjay.annotations.internal;

import io.redjay.RedjayCacheManager;
import io.redjay.RedjayCachingProvider;
import io.redjay.RedjayConfiguration;
import java.net.URI;
import java.time.Duration;
import java.util.Properties;
import javax.cache.Cache;
import javax.cache.CacheException;
import javax.cache.CacheManager;
import org.jspecify.annotations.Nullable;

/** How every integration opens its manager and makes its caches. */
public final class Caches {
    /** Nobody chose to create these caches, so nobody would think of emptying them. */
    private static final Duration TTL = Duration.ofHours(1);

    /** A container may give another as a {@link Duration}. */
    public static final String TTL_PROPERTY = "redjay.fallback.ttl";

    private Caches() {}

    /**
     * Opens a manager that no other container in this JVM shares, so that each can close its own.
     *
     * @param uri a server's address, a settings file, or null for the default
     */
    public static RedjayCacheManager openManager(@Nullable URI uri, ClassLoader classLoader, Properties settings) {
        Properties properties = (Properties) settings.clone();
        properties.putIfAbsent(TTL_PROPERTY, TTL);
        return new RedjayCachingProvider()
                .getCacheManager(uri, classLoader, properties)
                .unwrap(RedjayCacheManager.class);
    }

    /** Returns the manager's cache of this name, which is made if there is none. */
    public static <K, V> Cache<K, V> named(CacheManager manager, String name) {
        Cache<K, V> cache = manager.getCache(name);
        try {
            return cache != null
                    ? cache
                    : manager.createCache(name, new RedjayConfiguration<K, V>().setFallbackTtl(ttlOf(manager)));
        } catch (CacheException e) {
            Cache<K, V> madeMeanwhile = manager.getCache(name);
            if (madeMeanwhile == null) {
                throw e;
            }
            return madeMeanwhile;
        }
    }

    private static Duration ttlOf(CacheManager manager) {
        return manager.getProperties().get(TTL_PROPERTY) instanceof Duration given ? given : TTL;
    }
}
