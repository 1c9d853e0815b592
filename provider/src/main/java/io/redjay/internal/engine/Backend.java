package io.redjay.internal.engine;

import io.redjay.ManagerMetrics;
import io.redjay.internal.events.Subscriptions;
import io.redjay.internal.near.NearCache;
import io.redjay.internal.redis.Latencies;
import io.redjay.internal.redis.Router;
import io.redjay.internal.settings.Settings;
import io.redjay.internal.support.Async;
import io.redjay.internal.support.Threads;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What all of a manager's caches share: threads, connections and the near cache's budget. */
public final class Backend implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Backend.class);

    /** What a manager unwraps to, for the Redjay modules that share its connections. */
    public interface Owner {
        Backend backend();
    }

    public final Settings settings;
    final ClassLoader classLoader;
    final Threads threads;
    final Async async;
    public final Router router;
    public final NearCache near;
    final Subscriptions subscriptions;

    // By cache name, since a doubt must outlast a cache that is closed and opened again.
    private final ConcurrentMap<String, Doubts> doubts = new ConcurrentHashMap<>();

    /** Throws if Redis refuses us, but not if it is absent. */
    public Backend(Settings settings, ClassLoader classLoader) {
        this.settings = settings;
        this.classLoader = classLoader;
        threads = new Threads(classLoader);
        async = new Async(threads);
        router = new Router(settings.connection(), settings.timeout(), threads);
        near = new NearCache(router, settings.keyPrefix(), settings.nearCacheMemory(), settings.maxStaleness());
        subscriptions = new Subscriptions(router);
        try {
            router.start();
        } catch (RuntimeException e) {
            close();
            throw e;
        }
        LOG.info("Redjay started on {}", describe());
    }

    private String describe() {
        return router.describe() + ", with key prefix \"" + settings.keyPrefix() + "\" and a near cache of "
                + (settings.nearCacheMemory() >> 20) + " MiB";
    }

    public ManagerMetrics metrics() {
        Latencies latencies = router.latencies();
        return new ManagerMetrics(
                describe(),
                router.isAvailable(),
                router.health(),
                router.outageTime(),
                near.bytes(),
                settings.nearCacheMemory(),
                latencies.count(),
                latencies.total(),
                latencies.recent(0.5),
                latencies.recent(0.99),
                async.usage());
    }

    Doubts doubtsOf(String cacheName) {
        return doubts.computeIfAbsent(cacheName, _ -> new Doubts());
    }

    void closed(String cacheName) {
        doubts.computeIfPresent(cacheName, (_, left) -> left.isEmpty() ? null : left);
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
