package io.redjay.internal.engine;

import io.redjay.internal.events.Subscriptions;
import io.redjay.internal.near.NearCache;
import io.redjay.internal.redis.Router;
import io.redjay.internal.settings.Settings;
import io.redjay.internal.support.Threads;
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

    public void fence() {
        near.fence();
    }

    @Override
    public void close() {
        router.close();
        threads.close();
    }
}
