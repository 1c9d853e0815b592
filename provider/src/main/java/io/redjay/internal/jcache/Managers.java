package io.redjay.internal.jcache;

import java.net.URI;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Predicate;
import javax.cache.CacheException;
import javax.cache.CacheManager;
import javax.cache.spi.CachingProvider;
import org.jspecify.annotations.Nullable;

/** A provider's open managers: one for each URI and class loader. */
public final class Managers {
    /** @param uri as it was given, with its password */
    private record Open(URI uri, CacheManager manager) {
        @SuppressWarnings("ReferenceEquality") // a loader or a manager is known by its identity
        boolean isFor(@Nullable URI wanted, ClassLoader classLoader) {
            return manager.getClassLoader() == classLoader
                    && (wanted == null || wanted.equals(uri) || wanted.equals(manager.getURI()));
        }
    }

    private final List<Open> open = new CopyOnWriteArrayList<>();
    // Not a monitor: a new manager waits for Redis.
    private final ReentrantLock opening = new ReentrantLock();

    @SuppressWarnings("ReferenceEquality") // a loader or a manager is known by its identity
    public CacheManager get(CachingProvider provider, URI uri, ClassLoader classLoader, Properties properties) {
        opening.lock();
        try {
            for (Open known : open) {
                if (known.isFor(uri, classLoader) && !known.manager().isClosed()) {
                    checkAgreement(known.manager(), properties);
                    return known.manager();
                }
            }
            CacheManager manager = new RedisCacheManager(
                    provider,
                    uri,
                    classLoader,
                    properties,
                    closed -> open.removeIf(known -> known.manager() == closed));
            open.add(new Open(uri, manager));
            return manager;
        } finally {
            opening.unlock();
        }
    }

    /** Closes the manager for {@code uri}, or all of the class loader's if that is null. */
    public void close(@Nullable URI uri, ClassLoader classLoader) {
        close(known -> known.isFor(uri, classLoader));
    }

    public void closeAll() {
        close(known -> true);
    }

    private void close(Predicate<Open> which) {
        open.stream().filter(which).forEach(known -> known.manager().close());
    }

    /** JCache ignores properties when it looks for a manager, which could quietly give the caller the wrong server. */
    private static void checkAgreement(CacheManager manager, Properties wanted) {
        Set<Object> names = new HashSet<>(wanted.keySet());
        names.addAll(wanted.stringPropertyNames());
        for (Object key : names) {
            if (key instanceof String name
                    && name.startsWith("redjay.")
                    && !Objects.deepEquals(value(wanted, name), value(manager.getProperties(), name))) {
                throw new CacheException("The manager for " + manager.getURI() + " is already open with another " + name
                        + ". Close it first, or get the second manager from a new RedjayCachingProvider().");
            }
        }
    }

    private static @Nullable Object value(Properties properties, String name) {
        return properties.containsKey(name) ? properties.get(name) : properties.getProperty(name);
    }
}
