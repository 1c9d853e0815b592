package io.redjay.internal.engine;

import io.redjay.internal.events.Subscriptions;
import io.redjay.internal.near.NearCache;
import io.redjay.internal.redis.Router;
import io.redjay.internal.settings.Settings;
import io.redjay.internal.support.Threads;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What all of a manager's caches share: threads, connections and the near cache's budget. */
public final class Backend implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Backend.class);

    final Settings settings;
    final ClassLoader classLoader;
    final Threads threads;
    final Router router;
    final NearCache near;
    final Subscriptions subscriptions;

    // By cache name, since a doubt must outlast a cache that is closed and opened again.
    private final ConcurrentMap<String, Doubts> doubts = new ConcurrentHashMap<>();

    /** Throws if Redis refuses us, but not if it is absent. */
    public Backend(Settings settings, ClassLoader classLoader) {
        this.settings = settings;
        this.classLoader = classLoader;
        threads = new Threads(classLoader);
        router = new Router(settings.connection(), settings.timeout(), threads);
        near = new NearCache(router, settings.nearCacheMemory(), settings.maxStaleness());
        subscriptions = new Subscriptions(router);
        try {
            router.start();
        } catch (RuntimeException e) {
            close();
            throw e;
        }
        LOG.info(
                "Redjay started on {}, with key prefix \"{}\" and a near cache of {} MiB",
                router.describe(),
                settings.keyPrefix(),
                settings.nearCacheMemory() >> 20);
    }

    Doubts doubtsOf(String cacheName) {
        return doubts.computeIfAbsent(cacheName, unused -> new Doubts());
    }

    void closed(String cacheName) {
        doubts.computeIfPresent(cacheName, (unused, left) -> left.isEmpty() ? null : left);
    }

    public void fence() {
        near.fence();
    }

    @Override
    public void close() {
        doubts.forEach((cacheName, left) -> {
            if (!left.isEmpty()) {
                LOG.warn(
                        "Cache {} was closed before Redis learnt of all its writes. Old values may stay until they expire",
                        cacheName);
            }
        });
        router.close();
        threads.close();
    }
}
