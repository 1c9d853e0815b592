package io.redjay.hibernate.internal.boot;

import io.redjay.RedjayCachingProvider;
import io.redjay.hibernate.RedjayRegionFactory;
import io.redjay.internal.engine.Backend;
import io.redjay.internal.settings.Settings;
import java.util.Map;
import java.util.Properties;
import javax.cache.CacheManager;
import org.hibernate.cache.CacheException;

/**
 * The connections and near cache that Hibernate uses: the application's, or its own.
 *
 * @param owned whether they end with Hibernate
 */
record Connections(Backend backend, boolean owned) implements AutoCloseable {
    static Connections open(Map<String, Object> settings, ClassLoader classLoader) {
        Properties properties = new Properties();
        settings.forEach((name, value) -> {
            // Hibernate's settings include the system properties, which Redjay reads for itself.
            if (name.startsWith("redjay.") && value != null && !value.equals(System.getProperty(name))) {
                properties.put(name, value);
            }
        });
        Object manager = settings.get(RedjayRegionFactory.CACHE_MANAGER);
        try {
            return manager == null
                    ? new Connections(
                            new Backend(Settings.load(Settings.DEFAULT_URI, classLoader, properties), classLoader),
                            true)
                    : new Connections(backendOf(manager, properties), false);
        } catch (javax.cache.CacheException e) {
            throw new CacheException(String.valueOf(e.getMessage()), e);
        }
    }

    private static Backend backendOf(Object given, Properties properties) {
        if (!(given instanceof CacheManager manager && manager.getCachingProvider() instanceof RedjayCachingProvider)) {
            throw new CacheException(RedjayRegionFactory.CACHE_MANAGER + " is a "
                    + given.getClass().getName()
                    + ". Give it the javax.cache.CacheManager that RedjayCachingProvider has made, as an object.");
        }
        properties.forEach((name, value) -> {
            if (!value.equals(manager.getProperties().get(name))) {
                throw new CacheException(name + " is among Hibernate's properties, but Redjay's settings come from "
                        + RedjayRegionFactory.CACHE_MANAGER + ". Move it to that manager.");
            }
        });
        return manager.unwrap(Backend.Owner.class).backend();
    }

    @Override
    public void close() {
        if (owned) {
            backend.close();
        }
    }
}
