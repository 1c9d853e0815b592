package io.redjay.examples;

import java.net.URI;
import java.util.Properties;
import javax.cache.Cache;
import javax.cache.CacheManager;
import javax.cache.Caching;
import javax.cache.configuration.MutableConfiguration;

/** All that an application does to get a Redjay cache. Both of the demo's applications run this. */
final class Catalog implements AutoCloseable {
    static final String CACHE_NAME = "products";

    private final CacheManager manager;
    private final Cache<String, Product> products;

    /** Redjay finds out for itself whether the URI names a cluster or a single server. */
    Catalog(URI redis, String keyPrefix) {
        // These could as well stand in redjay.properties on the class path. Neither is required.
        Properties settings = new Properties();
        settings.setProperty("redjay.key-prefix", keyPrefix);
        // Should the demo be killed before it cleans up, Redis does.
        settings.setProperty("redjay.defaults.ttl", "10m");

        // With Redjay on the class path, it is the provider that JCache finds.
        manager = Caching.getCachingProvider().getCacheManager(redis, null, settings);
        products = manager.createCache(
                CACHE_NAME, new MutableConfiguration<String, Product>().setTypes(String.class, Product.class));
    }

    Cache<String, Product> products() {
        return products;
    }

    /** Closes the connections. The entries stay in Redis. */
    @Override
    public void close() {
        manager.close();
    }
}
